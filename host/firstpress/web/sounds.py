"""What the screen plays and says for the table's cues."""

from collections.abc import Sequence

from firstpress.cards.sides import spoken
from firstpress.pads.cues import seat_hz
from firstpress.table.events import Cue, Event
from firstpress.web.sockets import Message

# Each note's semitones above the seat's own tone, and its milliseconds.
_TUNES = {
    "seated": ((0, 120),),
    "word": ((0, 450),),
    "right": ((0, 110), (7, 220)),
    "won": ((0, 140), (4, 140), (7, 140), (12, 500)),
}
_SIGNALS = {  # the same for all, in hertz
    "count": ((440, 120),),
    "go": ((880, 260),),
    "wrong": ((196, 140), (147, 260)),
    "level": ((330, 160), (0, 60), (330, 160)),
}


def _notes(cue: Cue) -> tuple[tuple[int, int], ...]:
    own_hz = seat_hz(cue.seat) / 4  # A piezo's range is too shrill for a loudspeaker.
    tune = tuple((round(own_hz * 2 ** (step / 12)), ms) for step, ms in _TUNES.get(cue.kind, ()))
    return _SIGNALS.get(cue.kind, tune)


def sound(events: Sequence[Event], *, on: bool = True) -> Message | None:
    cues = [event for event in events if on and isinstance(event, Cue)]
    tunes = list(dict.fromkeys(filter(None, map(_notes, cues))))
    said = next((spoken(cue.symbol).replace(" = ", ", ") for cue in cues if cue.symbol), "")
    return {"tunes": tunes[:4], "say": said} if tunes else None
