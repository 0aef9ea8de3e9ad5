"""What the table's process and the listener's say to each other, as a line of JSON each."""

from msgspec import Struct

from firstpress.table.hearing import Answer, Model

Names = dict[str, tuple[str, ...]]  # that count for each symbol


class Sound(Struct, tag=True):
    pcm: bytes  # 16 bits at 16 kHz, little-endian; none when the microphone closes
    arrived_ns: int


class Question(Struct, tag=True):
    number: int
    at_ns: int
    not_before_ns: int
    language: str
    names: Names
    matches: tuple[str, ...]


class Reply(Struct, tag=True):
    number: int
    answer: Answer
    symbol: str = ""


class State(Struct, tag=True):
    model: Model
    percent: int = 0
    fault: str = ""
