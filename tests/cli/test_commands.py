import json
import os
import socket
import subprocess

import pytest

from tests import needs
from tests.command import FIRSTPRESS
from tests.records.journal.database import query


@pytest.mark.parametrize("players", [2, 5, 8])
def test_simulate_plays_tower_to_a_ranking_and_writes_nothing(cli, tmp_path, players):
    status, out, _ = cli("simulate", "tower", "--players", players, "--seed", 7, "--json")
    game = json.loads(out)
    assert (status, len(game["cards"]), sum(game["cards"])) == (0, players, 55)
    assert sorted(game["ranking"]) == list(range(1, players + 1))
    assert [game["cards"][seat - 1] for seat in game["ranking"]] == sorted(game["cards"])[::-1]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("game", "total"), [("hot-potato", 15), ("catch-them-all", 54), ("poisoned-gift", 55)]
)
def test_simulate_counts_what_fits_the_game(cli, game, total):
    result = json.loads(cli("simulate", game, "--players", 3, "--json")[1])
    ranked = [result["cards"][seat - 1] for seat in result["ranking"]]
    assert (sum(ranked), ranked) == (total, sorted(ranked, reverse=game == "catch-them-all"))


def test_simulate_ranks_the_well_by_who_was_out_first_and_triplet_by_threes(cli):
    well, triplet = (json.loads(cli("simulate", g, "--json")[1]) for g in ("well", "triplet"))
    assert [well["cards"][seat - 1] > 0 for seat in well["ranking"]] == [False] * 3 + [True]
    assert all(cards % 3 == 0 for cards in triplet["cards"])
    assert sum(triplet["cards"]) >= 48


def test_simulate_plays_a_tournament_of_five_games_to_one_winner(cli):
    result = json.loads(cli("simulate", "tournament", "--players", 3, "--json")[1])
    games = [each["game"] for each in result["games"]]
    assert (games[0], len(set(games)), len(result["places"][0])) == ("tower", 5, 1)
    assert result["points"] == [
        sum(each["points"][n] for each in result["games"]) for n in range(3)
    ]
    assert [result["points"][seat - 1] for seat in result["ranking"]] == sorted(result["points"])[
        ::-1
    ]


def test_simulate_gives_the_same_output_for_a_seed_in_any_process():
    def output(seed, hashing):
        args = [*FIRSTPRESS, "simulate", "tower", "--players", "4", "--seed", seed]
        return subprocess.check_output(args, env={**os.environ, "PYTHONHASHSEED": hashing})

    same = output("5", "1")
    assert output("5", "2") == same
    assert output("-5", "1").splitlines()[1:] != same.splitlines()[1:]


@pytest.mark.parametrize(("name", "cards"), [("order3-uneven.txt", 13), ("retail-88.txt", 88)])
def test_simulate_plays_small_and_large_decks(cli, name, cards):
    _, out, _ = cli("simulate", "tower", "--deck", needs.outside_deck(name), "--json")
    assert sum(json.loads(out)["cards"]) == cards


def test_simulate_adds_to_the_journal_when_given_a_folder(cli, tmp_path):
    for _ in range(2):
        assert cli("simulate", "duel", "--players", 2, "--data-dir", "a/b")[0] == 0
    assert (tmp_path / "a/b/journal.sqlite3").is_file()
    assert query(tmp_path / "a/b", "SELECT game, simulated FROM games") == [("duel", 1)] * 2


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("", 2, "required: COMMAND"),
        ("dance", 2, "invalid choice: 'dance'"),
        ("deck", 2, "required: ACTION"),
        ("deck check bad.txt", 1, "bad.txt: card 2 shares 'a' and 'b' with card 1"),
        ("deck check missing.txt", 1, "can't read missing.txt: no such file"),
        ("deck check two\nlines", 1, "can't read two\\nlines"),
        ("deck check .", 1, "is a directory"),
        ("simulate chess", 2, "invalid choice: 'chess'"),
        ("simulate tower --players 9", 2, "from 2 to 8"),
        ("simulate tower --seed x", 2, "--seed"),
        ("simulate tower --play 3", 2, "unrecognized"),
        ("simulate tower --players 3 --deck tiny.txt", 1, "needs 4 cards for 3 players"),
        ("simulate duel --data-dir tiny.txt", 1, "it is a file"),
        ("simulate duel --data-dir=", 2, "the name is empty"),
        ("flash --port missing", 1, "can't open missing"),
        ("doctor --port missing", 1, "can't open missing"),
        ("race --sync-gpio 40", 2, "from 2 to 27"),
        ("run --referee-box 5,6", 2, "five different GPIO numbers"),
        ("run --referee-box 17,6,13,19,26", 1, "can't share a GPIO"),
        ("run --bots 9", 2, "from 0 to 8"),
        ("run --http-port 70000", 2, "from 0 to 65535"),
        ("run --no-browser --deck bad.txt", 1, "bad.txt: card 2"),
        ("run --no-browser --port missing", 1, "can't open missing: no such file"),
        ("race --port tiny.txt", 1, "can't open tiny.txt: it is not a serial port"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, tmp_path, args, status, cause):
    (tmp_path / "bad.txt").write_text("a b\na b\n")
    (tmp_path / "tiny.txt").write_text("a b\na c\nb c\n")
    actual, out, err = cli(*filter(None, args.split(" ")))
    assert (actual, out, err.count("\n")) == (status, "", 1)
    assert cause in err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_output_that_cannot_be_written_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*FIRSTPRESS, "simulate", "duel"], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_a_taken_http_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("run", "--no-browser", "--http-port", taken.getsockname()[1])
    assert (status, err.count("\n")) == (1, 1)
    assert "already in use; try another --http-port" in err


def test_simulate_plays_a_lesson_on_a_list_of_words(cli, tmp_path):
    (tmp_path / "words.txt").write_text("".join(f"word{n} = sana{n}\n" for n in range(30)))
    status, out, _ = cli("simulate", "class", "--players", 10, "--deck", "words.txt", "--json")
    lesson = json.loads(out)
    assert (status, lesson["words_used"], sorted(lesson["ranking"])) == (0, 30, [*range(1, 11)])
    assert lesson["playing_share"] >= 0.7
    assert lesson["simulated_seconds"] == pytest.approx(900, abs=20)
    assert "from 2 to 200" in cli("simulate", "class", "--players", 201)[2]
