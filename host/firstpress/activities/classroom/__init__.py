"""A class's competition: pupils take turns at the pads, a heat at a time."""

from firstpress.activities.classroom.activity import Classroom, ClassView, Enter

__all__ = ["ClassView", "Classroom", "Enter"]
