"""All that can be played, and the lobby that starts it."""
