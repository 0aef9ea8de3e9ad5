"""Moves a journal of format 1 to today's, once."""

from firstpress.records.journal.migration.copying import converted
from firstpress.records.journal.migration.moving import migrate, wipe_leftovers
