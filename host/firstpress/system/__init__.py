"""What the computer provides: its disk, its language, compiled libraries and child processes."""
