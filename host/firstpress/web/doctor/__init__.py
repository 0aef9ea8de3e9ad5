"""The page on which pads are flashed and checked."""
