"""What any activity shows by default."""
