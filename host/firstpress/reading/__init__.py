"""Reads the files that users bring. Each kind of list has a folder, and all get one preview."""
