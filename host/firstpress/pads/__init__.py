"""The conversation with pads: their protocol, their links and their serial ports."""
