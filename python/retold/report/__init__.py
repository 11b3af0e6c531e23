"""The report, and the pages and tables made from it."""
