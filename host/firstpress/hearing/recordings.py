"""Reads a recorded call."""

from pathlib import Path

import numpy as np
import soundfile

from firstpress.errors import Refusal
from firstpress.hearing.speech import RATE, Floats
from firstpress.system.disk import CANT_READ, on_disk

LONGEST_S = 30
_RATES = range(4000, 384_001)


def read_sound(path: Path) -> Floats:
    """Return a WAV file's sound, with its channels mixed, at the model's rate."""
    try:
        with on_disk(CANT_READ, path), path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            rate = file.samplerate
            if rate not in _RATES:
                raise Refusal("%(path)s is not a WAV file", path=path)
            if file.frames > LONGEST_S * rate:
                raise Refusal("%(path)s is longer than %(most)d s", path=path, most=LONGEST_S)
            sound = np.nan_to_num(file.read(always_2d=True), posinf=0, neginf=0).mean(axis=1)
    except soundfile.SoundFileError as error:
        raise Refusal("%(path)s is not a WAV file", path=path) from error
    if rate != RATE and len(sound):
        # A whole number of seconds is a whole number of samples at both rates.
        seconds, length = len(sound) // rate + 2, len(sound) * RATE // rate
        sound = (
            np.fft.irfft(np.fft.rfft(sound, seconds * rate), seconds * RATE)[:length] * RATE / rate
        )
    return np.asarray(sound / np.abs(sound).max(initial=1), np.float32)
