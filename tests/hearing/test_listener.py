"""Which sound belongs to a press. Hums stand for words, and their pitch for what was said."""

import numpy as np
import pytest

from firstpress.hearing.listener import Tape
from firstpress.hearing.speech import RATE
from firstpress.units import MS, SECOND
from tests import voices

PITCHES = {"fish": 200, "cat": 300, "cough": 500}
NAMES = {"fish": ("fish",), "cat": ("cat",)}
PRESS_S = 3
SLAM = (np.random.default_rng(1).normal(size=3000) * np.logspace(-0.5, -3, 3000)).astype("f")


def hum(word, seconds=0.4):
    return (0.1 * np.sin(np.arange(seconds * RATE) * 2 * np.pi * PITCHES[word] / RATE)).astype("f")


def by_pitch(clip, names, language, matches):
    power = np.abs(np.fft.rfft(clip, 4 * RATE))
    found = [word for word, hz in PITCHES.items() if power[4 * hz] > power.max() / 4]
    return found[0] if len(found) == 1 and found[0] in names else None


def called(*parts, **options):
    sound = voices.hiss(voices.joined(*parts, 5), np.random.default_rng(1))
    reply, _at_s = voices.called(by_pitch, sound, PRESS_S, NAMES, **options)
    return reply.symbol or reply.answer


@pytest.mark.parametrize(
    ("parts", "heard"),
    [
        ((3.1, hum("fish")), "fish"),
        ((3.1, hum("cat")), "cat"),
        ((2.3, hum("fish")), "fish"),  # It ended 0.3 s before the press.
        ((2.0, hum("fish")), "silence"),
        ((4.1, hum("fish")), "fish"),
        ((4.4, hum("fish")), "silence"),
        ((3.0, SLAM), "silence"),
        ((3.0, SLAM, 0.6, hum("fish")), "fish"),
        ((3.0, hum("cough")), "unclear"),
        ((3.0, hum("cough", 0.2), 0.5, hum("fish")), "fish"),
        ((3.0, hum("fish"), 0.2, hum("cat")), "unclear"),
        ((2.2, hum("cat"), 0.2, hum("fish")), "unclear"),
        ((2.4, hum("cat"), 0.5, hum("fish")), "unclear"),
        ((3.0, hum("cat"), 0.5, hum("fish")), "cat"),
        ((2.4, hum("cat")), "cat"),
        ((3.0, hum("fish", 3.5)), "unclear"),
        ((1.0, hum("cat") * 9, 1.7, hum("fish") / 9), "fish"),
    ],
)
def test_the_call_is_the_speech_at_the_press(parts, heard):
    assert called(*parts) == heard


def test_a_word_from_before_the_cards_is_not_heard():
    assert called(2.3, hum("fish"), not_before_s=2.8) == "silence"


def test_a_muted_microphone_is_not_a_silent_player():
    assert voices.called(by_pitch, voices.quiet(6), PRESS_S, NAMES)[0].answer == "deaf"


def test_the_tape_keeps_only_the_last_seconds_and_is_timed_by_its_quickest_piece():
    tape = Tape()
    for number, piece in enumerate(voices.pieces(voices.quiet(30))):
        piece.arrived_ns += number % 7 * 30 * MS
        tape.add(piece)
    assert (tape.oldest, tape.sample_at(29 * SECOND)) == (10 * RATE, 29 * RATE)
