"""Seats, what is on, input, menus, events and views. It knows no game."""
