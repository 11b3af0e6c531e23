"""Finds the parts of a document that are not the author's own prose."""
