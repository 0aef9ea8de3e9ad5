"""Whole tables in simulated time."""
