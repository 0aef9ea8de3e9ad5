"""One file for each format, or kin of formats, that is no plain table of text."""
