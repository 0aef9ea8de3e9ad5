"""Buzzers for cardboard cards or any other game, with a sheet for a tournament."""

from firstpress.activities.buzzer.activity import Buzzers
from firstpress.activities.buzzer.sheet import ON_THE_SHEET
