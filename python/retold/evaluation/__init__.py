"""Measures methods on labelled pairs, calibrates settings, and trains the ensemble."""
