"""Gets the text out of every format but plain text, in a process of its own."""
