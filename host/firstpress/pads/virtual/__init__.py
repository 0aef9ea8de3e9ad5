"""Pads that run the firmware's own core, on a model of the chip and of USB."""
