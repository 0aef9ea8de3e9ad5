"""The lobby, and its check of the sound."""
