"""A class's competition, on the pupils' own devices or by turns at a few shared devices."""

from firstpress.activities.competition.activity import CompetitionActivity
