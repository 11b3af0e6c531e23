"""Turns sentences into vectors."""
