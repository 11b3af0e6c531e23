"""Runs the whole check: the one path that the library, the command line and the service share."""
