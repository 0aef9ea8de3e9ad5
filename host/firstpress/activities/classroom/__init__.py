"""A class's set-up, which stages its lesson or its competition."""

from firstpress.activities.classroom.activity import Classroom, Dismiss, Enter
