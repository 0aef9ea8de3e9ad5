"""What is wired to a Raspberry Pi's own pins."""
