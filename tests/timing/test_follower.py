"""A follower says when a verdict is due, and what a later one corrects."""

from firstpress.timing.arbiter import Arbiter
from firstpress.timing.follower import Follower
from firstpress.timing.verdict import Press

ENTRANTS = {"a": 1, "b": 2, "c": 3}


def press(device, at_ns):
    return Press(device, 0, at_ns, at_ns - 10, at_ns + 10, at_ns)


def find(race, told, **terms):
    return race.find(ENTRANTS, Arbiter(), told, **{"by_estimate": lambda level: False} | terms)


def test_a_verdict_is_due_once_for_each_entrants_first_press():
    race = Follower(0)
    assert not race.is_due(1000)
    race.add(1, press("a", 100))
    assert (race.is_due(110), race.is_due(111)) == (False, True)
    find(race, None)
    race.add(1, press("a", 200))
    assert not race.is_due(1000)


def test_only_a_change_of_leaders_is_a_correction_and_it_stays_one():
    race, told, found = Follower(0), None, []
    for seat, device, at_ns in [(1, "a", 500), (2, "b", 100), (3, "c", 900)]:
        race.add(seat, press(device, at_ns))
        _verdict, told, is_news, overtaken = find(race, told)
        found.append((told.winner, told.corrected, is_news, overtaken))
    assert found == [(1, False, True, set()), (2, True, True, {1}), (2, True, False, set())]


def test_a_level_press_corrects_nothing_where_only_the_winner_leads():
    race = Follower(0, {press("a", 100): 1})
    told = find(race, None).finish
    race.add(2, press("b", 105))
    assert find(race, told, by_estimate=bool).is_news
    assert not find(race, told, by_estimate=bool, leaders=lambda it: {it.winner}).is_news


def test_a_withdrawn_press_has_the_race_judged_again_only_if_the_verdict_rested_on_it():
    first, second, third = press("a", 100), press("b", 200), press("c", 300)
    race = Follower(0, {first: 1, second: 2})
    told = find(race, None).finish
    race.add(3, third)
    assert (race.withdraw(lambda it: it is third), race.is_due(1000)) == ((), False)
    assert (race.withdraw(lambda it: it is first), race.is_due(1000)) == ((first,), True)
    assert find(race, told).overtaken == {1}
