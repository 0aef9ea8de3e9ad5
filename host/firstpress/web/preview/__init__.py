"""The preview that every kind of list gets."""
