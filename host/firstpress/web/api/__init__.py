"""What other programs may read of a running table, and tell it. See docs/programs.md."""
