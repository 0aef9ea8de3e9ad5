"""The phones' own site, and who is let in."""
