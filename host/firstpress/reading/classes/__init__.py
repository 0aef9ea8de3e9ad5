"""Reads a class's list of pupils."""
