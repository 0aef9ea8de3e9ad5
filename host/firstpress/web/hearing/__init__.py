"""The screen's microphone."""
