from collections import Counter
from itertools import combinations
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from firstpress.contests.draw import FINAL, MAX_PUPILS, snake
from firstpress.contests.heats import Heats
from firstpress.contests.knock_out import KnockOut
from firstpress.contests.length import expected_seconds
from firstpress.contests.relay import Relay
from firstpress.contests.round_robin import RoundRobin
from firstpress.errors import Refusal

FORMATS = {
    "heats": lambda order, size: Heats.start(order, size, 2),
    "knock-out": KnockOut.start,
    "round robin": lambda order, size: RoundRobin.start(order, size, 4),
    "relay": lambda order, size: Relay.start(order, size, 2),
}
formats, sizes, seeds = st.sampled_from(list(FORMATS)), st.integers(2, 8), st.integers(0, 10**6)
quick = settings(max_examples=60)


def start(name, pupils, size):
    return FORMATS[name](tuple(range(pupils)), size)


def play_one(draw, rng=None):
    """By lot, with ties wherever a game may leave them; with no lot, the lower number wins."""
    heat = draw.upcoming[0]
    assert 2 <= len(set(heat.pupils)) == len(heat.pupils) <= draw.size
    assert set(heat.pupils) <= set(draw.present)
    assert not set(heat.pupils) & {pupil for each in draw.played for pupil in each.out}
    places = []
    for at, pupil in enumerate(
        rng.sample(heat.pupils, len(heat.pupils)) if rng else sorted(heat.pupils)
    ):
        if rng and at not in (0, heat.through) and rng.random() < 0.2:
            places[-1].append(pupil)
        else:
            places.append([pupil])
    finds = {pupil: rng.randrange(3) if rng else MAX_PUPILS - pupil for pupil in heat.pupils}
    return draw.after(heat, places, finds)


def play_out(draw, rng=None):
    for _ in range(1000):
        if not draw.upcoming:
            return draw
        draw = play_one(draw, rng)
    raise AssertionError("it never ends")


def winners(draw):
    first = draw.standings()[0]
    return {draw.teams[pupil] for pupil in first} if isinstance(draw, Relay) else set(first)


@quick
@given(formats, st.integers(2, 40), sizes, seeds)
def test_every_draw_ends_with_one_winner_and_a_place_for_all(name, pupils, size, seed):
    draw = play_out(start(name, pupils, size), Random(seed))
    assert len(winners(draw)) == 1
    assert sorted(pupil for place in draw.standings() for pupil in place) == list(range(pupils))
    assert {pupil for heat in draw.played for pupil in heat.pupils} == set(range(pupils))
    assert msgspec.json.decode(msgspec.json.encode(draw), type=type(draw)) == draw


@settings(quick, max_examples=200)
@given(formats, st.integers(2, 30), sizes, seeds)
def test_latecomers_drop_outs_and_lost_pads_break_nothing(name, pupils, size, seed):
    rng, draw = Random(seed), start(name, pupils, size)
    for _ in range(25):
        if draw.decided:
            break
        before, dice = draw, rng.random()
        if dice < 0.15:
            draw = draw.joined(late := len(draw.order))
            begun = getattr(draw, "finalists", ()) or len(draw.present) < 2 or name == "relay"
            assert (
                begun or any(late in heat.pupils for heat in draw.forecast()) or not draw.upcoming
            )
        elif dice < 0.3 and draw.present:
            draw = draw.left(rng.choice(draw.present))
        elif dice < 0.45 and draw.away:
            draw = draw.joined(rng.choice(draw.away))
        elif dice < 0.5 and name != "relay":
            draw = replace(draw, size=rng.randint(2, size))
        elif draw.upcoming:
            draw = play_one(draw, rng)
        assert draw.played[: len(before.played)] == before.played
        if name == "knock-out":
            assert len(draw.bracket()) == draw.rounds
    draw = play_out(draw, rng)
    placed = [pupil for place in draw.standings() for pupil in place]
    assert len(placed) == len(set(placed))
    assert set(draw.present) <= set(placed)
    if draw.decided and name != "relay":
        assert len(winners(draw)) == 1
        assert winners(draw) <= set(draw.present)


@quick
@given(formats, st.integers(2, 40), sizes)
def test_with_no_upsets_the_forecast_comes_true_and_the_strongest_wins(name, pupils, size):
    draw = start(name, pupils, size)
    done = play_out(draw)
    assert Counter(h.pupils for h in done.played) == Counter(h.pupils for h in draw.forecast())
    assert name == "relay" or done.standings()[0] == [0]


@quick
@given(formats, st.integers(3, 30), sizes, seeds)
def test_the_announced_heats_come_and_can_be_undone(name, pupils, size, seed):
    rng, draw = Random(seed), start(name, pupils, size)
    while announced := draw.upcoming:
        before, draw = draw, play_one(draw, rng)
        assert draw.undone() == before
        assert draw.upcoming[: len(announced) - 1] == announced[1:]


@quick
@given(formats, st.integers(3, 30), sizes, seeds)
def test_marking_a_pupil_away_by_mistake_can_be_taken_back(name, pupils, size, seed):
    rng, draw = Random(seed), start(name, pupils, size)
    while draw.upcoming:
        pupil = rng.choice(draw.present)
        assert draw.left(pupil).joined(pupil).upcoming == draw.upcoming
        draw = play_one(draw, rng)


@pytest.mark.parametrize("name", FORMATS)
def test_two_hundred_pupils_play_to_the_end(name):
    assert len(winners(play_out(start(name, MAX_PUPILS, 8), Random(1)))) == 1


def test_a_bracket_of_28_gives_its_four_byes_to_the_seeds_in_the_first_round():
    draw = start("knock-out", 28, 2)
    assert sorted(slot.pupils for slot in draw.bracket()[0] if slot.bye) == [[0], [1], [2], [3]]
    done = play_out(draw)
    assert [len(place) for place in done.standings()] == [1, 1, 2, 4, 8, 12]
    assert (len(done.played), done.played[-1].pupils) == (27, (0, 1))
    assert [sum(slot.bye for slot in slots) for slots in done.bracket()] == [4, 0, 0, 0, 0]


def test_a_latecomer_takes_a_bye_or_else_plays_a_qualifier():
    with_a_bye = start("knock-out", 7, 2).joined(7)
    assert [heat.pupils for heat in with_a_bye.upcoming] == [(0, 7), (3, 4), (1, 6), (2, 5)]
    full = play_one(start("knock-out", 4, 2)).joined(4)
    assert [(heat.pupils, heat.extra) for heat in full.upcoming] == [((4, 2), "qualifier")]


def test_a_drop_out_gives_a_walkover_and_keeps_the_rounds_that_they_won():
    draw = play_one(play_one(start("knock-out", 4, 2))).left(0)
    assert (draw.upcoming, draw.standings()) == ([], [[1], [0], [2, 3]])
    with pytest.raises(Refusal, match="is over"):
        play_out(draw.joined(0)).left(1)


@quick
@given(st.integers(2, 40), st.integers(3, 12))
def test_in_a_round_robin_all_in_a_group_meet_exactly_once(pupils, group_size):
    draw = play_out(RoundRobin.start(tuple(range(pupils)), 4, group_size))
    pairs = [pair for members in draw.members().values() for pair in combinations(members, 2)]
    met = [tuple(sorted(heat.pupils)) for heat in draw.played if heat.round != FINAL]
    assert sorted(met) == sorted(pairs)
    assert max(map(len, draw.members().values())) <= group_size


@quick
@given(st.integers(2, 40), sizes, st.integers(1, 4))
def test_in_heats_all_score_once_a_round_in_heats_of_nearly_one_size(pupils, size, rounds):
    draw = play_out(Heats.start(tuple(range(pupils)), size, rounds), Random(pupils))
    assert Counter(pupil for pupil, _ in draw.scoring()) == dict.fromkeys(range(pupils), rounds)
    lengths = {len(heat.pupils) for heat in draw.played if heat.round != FINAL}
    assert max(lengths) - min(lengths) <= 1


@quick
@given(st.integers(2, 40), sizes, st.integers(1, 3))
def test_in_a_relay_each_leg_has_one_of_each_team_and_all_run_about_as_often(pupils, size, rounds):
    draw = play_out(Relay.start(tuple(range(pupils)), size, rounds), Random(pupils))
    legs = [heat.pupils for heat in draw.played if not heat.extra]
    assert {tuple(draw.teams[p] for p in leg) for leg in legs} == {tuple(range(draw.team_count))}
    runs = Counter(pupil for leg in legs for pupil in leg)
    for members in draw.members().values():
        assert rounds <= min(runs[p] for p in members) >= max(runs[p] for p in members) - 1


@given(st.integers(1, 12), sizes)
def test_teams_are_equal_in_size_and_with_an_even_size_in_the_sum_of_their_ranks(pairs, teams):
    dealt = snake(range(2 * pairs * teams), teams)
    assert len({sum(p for p in dealt if dealt[p] == team) for team in range(teams)}) == 1
    lengths = Counter(snake(range(pairs * 7 + teams), teams).values()).values()
    assert max(lengths) - min(lengths) <= 1


def test_the_expected_length_goes_by_the_classs_own_pace_after_three_heats():
    heats = start("heats", 28, 4).forecast()
    assert expected_seconds(heats, lambda size: 60, [500, 500]) == 15 * (25 + 9 + 60) + 8
    assert expected_seconds(heats, lambda size: 60, [100, 900, 110]) == 15 * 110
