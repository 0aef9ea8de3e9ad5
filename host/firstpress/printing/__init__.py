"""Decks as PDFs."""
