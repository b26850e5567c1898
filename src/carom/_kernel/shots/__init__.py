"""Plays many shots, each from the same start, without a call to Python."""
