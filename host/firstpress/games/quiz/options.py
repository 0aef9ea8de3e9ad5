"""What is agreed before a quiz. docs/settings.md describes each."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Seconds = Annotated[int, Meta(ge=0, le=600)]  # 0 is no limit
Points = Annotated[int, Meta(ge=0, le=10_000)]


class Bowl(Struct, frozen=True, forbid_unknown_fields=True):
    power: Points = 15  # 0 is no powers
    toss_up: Points = 10
    penalty: Points = 5
    part: Points = 10  # 0 is no bonuses
    rebounds: bool = False
    toss_ups: Annotated[int, Meta(ge=1, le=1000)] = 20
    overtime: Annotated[int, Meta(ge=0, le=1000)] = 0  # toss-ups before sudden death
    press_seconds: Seconds = 3


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    false_starts: bool = True
    press_seconds: Seconds = 20
    word_seconds: Seconds = 10
    overtime: Literal["wrong", "ruled"] = "wrong"
    penalty: Points = 0
    rebound: Literal["queue", "rearm"] = "queue"
    level: Literal["duel", "estimate", "question"] = "duel"
    ring: bool = True  # or else a question with choices is buzzed for like any other
    speed_points: bool = True
    write_seconds: Seconds = 60
    several: Literal["any", "all"] = "any"  # of a question's right choices
    shuffle: Literal["nothing", "questions", "choices", "both"] = "nothing"
    rules: Literal["house", "bowl"] = "house"
    bowl: Bowl = field(default_factory=Bowl)
