"""A page or a feed that fails takes nothing with it."""

import json
import sys

import pytest

from tests.command import address_in, run_table, running
from tests.school import School
from tests.web.classroom.teacher import Teacher
from tests.web.phone import in_a_loop, with_phones
from tests.web.simulated_site import showing

# The real command, in which one function fails whenever the table is paused.
_FAULTY = """
from firstpress.cli.main import main
from firstpress.web.live import pages
from firstpress.web.api import feed

def failing(view, real={name}, **more):
    if view.screen == "paused" and view.viewer.role == "{role}":
        raise ZeroDivisionError("a test's fault")
    return real(view, **more)

{name} = failing
raise SystemExit(main())
"""


@pytest.mark.parametrize("form", ["knockout", "heats", "roundrobin", "relay"])
def test_the_state_can_be_read_all_through_a_competition(tmp_path, form):
    school = School(2, cards=4)
    with showing(school, tmp_path) as (url, act):
        reader = Teacher(school, tmp_path, url, act)
        assert json.loads(reader.page("/api/v1/state"))["activity"] == "lobby"
        act(lambda: school.enter(4, format=form, game="duel", rounds=1))
        while act(lambda: school.own.page) == "next":
            act(school.call_up)
            act(school.play_on)
            state = json.loads(reader.page("/api/v1/state"))
            assert (state["activity"], bool(state["screen"]["standings"])) == ("class", True)
        assert state["screen"]["over"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "role"), [("feed.state_of", "screen"), ("pages.message", "phone")]
)
@in_a_loop
async def test_a_real_table_logs_a_failure_shows_a_notice_and_plays_on(tmp_path, name, role):
    (tmp_path / "settings.json").write_text('{"explain": false}')
    command = (sys.executable, "-c", _FAULTY.format(name=name, role=role))
    with running(*run_table(tmp_path), "--phones", "127.0.0.1", command=command) as table:
        async with with_phones(address_in(table.out.next()), "Ann", "Ben") as (host, ann, _ben):
            await host.page("/api/v1/state")
            await host.choose("dobble", "start:tower")
            await ann.until(lambda: ann.phase == "open")
            dealt = ann.deal
            await host.choose("pause")
            await host.shows("A page or a feed has failed (ZeroDivisionError). Play goes on.")
            table.err.next("ZeroDivisionError: a test's fault")
            await host.choose("go")
            await ann.until(lambda: ann.phase == "open" and ann.deal > dealt)
            state = json.loads(await host.page("/api/v1/state"))
            assert (state["screen"]["game"], state["screen"]["paused"]) == ("tower", False)
        table.err.seen.remove("Traceback (most recent call last):\n")  # It is told only once.
