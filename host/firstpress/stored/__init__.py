"""What the data folder keeps beside the journal. docs/formats.md describes each file."""
