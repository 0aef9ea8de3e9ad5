"""Split at the table: whose hand is shown where, bots, undo and the journal."""

from firstpress.activities.split.activity import SplitActivity
