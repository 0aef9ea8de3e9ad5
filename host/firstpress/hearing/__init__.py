"""Judges a spoken call. Only a table that listens imports any of it."""

import os

# The libraries read these when they load. They are to leave the other cores to the table, and to
# report nothing to their makers.
os.environ.update(OPENBLAS_NUM_THREADS="1", ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
