"""Flashing pads, and checking them."""
