"""Finds where somebody speaks in a sound, by its level and its pitch."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

RATE = 16_000
FRAME = RATE // 100  # samples; all other lengths here are in frames
GAP = 25  # A shorter silence lies within a call, as before the second k of "kukka".
LONGEST = 300

Floats = NDArray[np.float32]

_WINDOW = 3 * FRAME
BEFORE, AFTER = 20, 12  # kept around a call, for its soft first and last sounds
_QUIETEST_DB = -65.0  # below full scale
_STANDS_OUT_DB = 8.0  # above the room
_SPAN_DB = 22.0  # below a call's peak, where its echo is taken to begin
_ASIDE_DB = 10.0  # below a call, other speech is not meant for the table
_NOISY_DB = 30.0  # below a call, a room is quiet
_VOICED = 4  # frames with a pitch, which a slammed button doesn't have
_PERIODIC = 0.45  # how like itself a sound with a pitch is, one period later
_LAGS = slice(RATE // 600, RATE // 80)  # the periods of voices
_BAND = np.fft.rfftfreq(2 * _WINDOW, 1 / RATE) >= 150  # above hum, and a table's thud
_TAPER = np.hanning(_WINDOW)
_TAPERED = np.correlate(_TAPER, _TAPER, "full")[_WINDOW - 1 :]  # its own likeness at each lag


class Stretch(NamedTuple):
    start: int
    end: int


class Frames:
    """How loud each hundredth of a second is, in the band of speech, and whether it has a pitch."""

    def __init__(self, sound: Floats) -> None:
        self.levels, self._voiced = np.zeros(0), np.zeros(0, bool)
        self.follow(sound)

    def follow(self, sound: Floats) -> None:
        """Take the same sound as before, with more of it."""
        self._sound, known = sound, len(self.levels)
        if len(rest := np.pad(sound, (FRAME, 0))[known * FRAME :]) < _WINDOW:
            return
        windows = sliding_window_view(rest, _WINDOW)[::FRAME]
        likeness = np.fft.irfft(np.abs(np.fft.rfft(windows * _TAPER, 2 * _WINDOW)) ** 2 * _BAND)
        power = likeness[:, 0] / _TAPERED[0]
        pitched = (likeness[:, _LAGS] / _TAPERED[_LAGS]).max(axis=1) > _PERIODIC * power
        self.levels = np.append(self.levels, 10 * np.log10(power + 1e-10))
        self._voiced = np.append(self._voiced, pitched)

    def speech(self, room_db: float, since: int = 0) -> list[Stretch]:
        """Return the stretches that are about as loud as the loudest voice since some frame."""
        levels, voiced = self.levels, self._voiced
        if len(voices := np.sort(levels[since:][voiced[since:]])) < _VOICED:
            return []
        peak = voices[-_VOICED]
        if peak < max(room_db + _STANDS_OUT_DB, _QUIETEST_DB):
            return []
        loud = np.flatnonzero(levels >= max(peak - _SPAN_DB, room_db + 0.45 * (peak - room_db)))
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > GAP) + 1)
        return [
            Stretch(int(run[0]), int(run[-1]) + 1)
            for run in runs
            if voiced[run].sum() >= _VOICED
            and levels[run].max() > peak - _ASIDE_DB
            and run[-1] >= since
        ]

    def clip(self, stretch: Stretch) -> Floats:
        return self._sound[max(stretch.start - BEFORE, 0) * FRAME : (stretch.end + AFTER) * FRAME]


def is_noisy(clip: Floats) -> bool:
    """Tell whether the room is noisy, by the moment before the call."""
    levels = Frames(clip).levels
    return bool(np.median(levels[:BEFORE]) > levels.max() - _NOISY_DB)


def whole_call(sound: Floats) -> Floats | None:
    """Return all the speech of a recording, unless there is none or too much for a call."""
    if len(sound) < _WINDOW:
        return None
    # A recording may be cut so closely that it has no room in it. The model hears better with one.
    levels = Frames(sound).levels
    room_db = min(np.percentile(levels, 20), levels.max() - 15)
    padded = np.pad(sound, BEFORE * FRAME)
    hiss = np.random.default_rng(0).normal(0, np.abs(sound).max() / 500, len(padded))
    frames = Frames(padded + hiss.astype(np.float32))
    if not (found := frames.speech(float(room_db))) or found[-1].end - found[0].start > LONGEST:
        return None
    return frames.clip(Stretch(found[0].start, found[-1].end))
