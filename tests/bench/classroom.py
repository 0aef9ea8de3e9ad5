"""How long a class of 28 takes over each format, beside what the set-up screen expects."""

from firstpress.activities.register.plan import FORMATS
from tests.school import School


def _lesson(form, pads, lessons):
    minutes = []
    for seed in range(lessons):
        school = School(pads, seed, explain=True).enter(28, format=form)
        heats, expected_s = school.schedule.heats_left, school.schedule.seconds_left
        minutes.append(school.play_out() / 60)
    return {"heats": heats, "expected": expected_s / 60, "from": min(minutes), "to": max(minutes)}


def measure(lessons):
    return {"kind": "simulated", "lessons": lessons} | {
        f"{form}_at_{pads}_pads_in_minutes": _lesson(form, pads, lessons)
        for form in FORMATS
        for pads in (4, 8)
    }
