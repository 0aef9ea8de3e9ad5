"""A class's competition: pupils take turns at the pads, a heat at a time."""

from firstpress.activities.classroom.activity import Classroom, Dismiss, Enter
from firstpress.activities.classroom.register import Relisted, Respell
from firstpress.activities.classroom.view import ClassView

__all__ = ["ClassView", "Classroom", "Dismiss", "Enter", "Relisted", "Respell"]
