"""Formats that are no tables. Each turns its text into a sheet whose columns have known roles."""
