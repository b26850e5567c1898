"""Finds things by where they are, between steps. No query changes what happens afterwards."""
