"""Turns documents and vectors into matches. It does no I/O."""
