"""Past games: the journal, and the replays, reports and exports that are made of it."""
