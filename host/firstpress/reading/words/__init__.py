"""Reads lists of words, and finished decks."""
