"""Reads a quiz's questions. Each format that is no plain table has a file."""
