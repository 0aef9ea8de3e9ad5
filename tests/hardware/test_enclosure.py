"""The cases are printable, and the listed parts fit them."""

import re
from itertools import combinations

import pytest
from manifold3d import ManifoldError

from hardware.source import enclosure, paper, stand_ins
from hardware.source.circuit import BUILDS, PINS
from hardware.source.enclosure import FOLDER, printed
from hardware.source.marks import marks

pytestmark = pytest.mark.slow

POINT_MM = 25.4 / 72


@pytest.fixture(params=BUILDS)
def build(request, installed):
    installed("openscad")
    return request.param


def clashes(plan, lid, base):
    solids = {part.name: part.solid for part in stand_ins.stand_ins(plan)}
    solids |= {"lid": enclosure.closed(plan, lid), "base": base}
    return [pair for pair in combinations(solids, 2) if shared(*map(solids.get, pair)) > 0.05]


def shared(one, other):
    return (one ^ other).volume()


def rod(diameter, x, y, bottom, top):
    return stand_ins.rod(diameter, bottom, top).translate((x, y, 0))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("print/*.stl")), ids=lambda path: path.stem)
def test_a_model_is_one_watertight_piece_that_lies_on_a_small_printers_bed(path):
    solid = enclosure.solid(path)
    assert len(solid.decompose()) == 1
    left, front, bottom, right, back, _ = solid.bounding_box()
    assert bottom == pytest.approx(0, abs=0.001)
    assert max(right - left, back - front) <= 180


def test_a_missing_triangle_is_noticed(tmp_path):
    holed = tmp_path / "holed.stl"
    holed.write_bytes((FOLDER / "print/one-lid.stl").read_bytes()[:-50])
    with pytest.raises(ManifoldError):
        enclosure.solid(holed)


def test_nothing_in_the_closed_case_is_in_anothers_way(build):
    assert clashes(enclosure.layout(build), printed(build, "lid"), printed(build, "base")) == []


def test_the_lid_grips_each_button_and_the_screws_find_their_posts(build):
    plan = enclosure.layout(build)
    lid, base = enclosure.closed(plan, printed(build, "lid")), printed(build, "base")
    assert stand_ins.GRIP[0] <= plan.lid <= stand_ins.GRIP[1]
    for hole in plan.of("button"):
        size = stand_ins.button_in(hole)
        assert shared(lid, rod(size.barrel + 0.6, *hole.at, 0, 100)) > 1
    screws = [(*hole.at, plan.base_height) for hole in plan.of("screw")]
    if plan.pico:
        x, y, z = plan.pico
        screws += [(x + across, y + along, z) for across, along in stand_ins.PICO_HOLES]
    for x, y, top in screws:
        assert shared(base, rod(1.5, x, y, top - 3.5, top)) == 0
        assert shared(base, rod(4, x, y, top - 1, top)) > 9


def test_a_changed_parameter_moves_the_holes_and_a_cramped_ring_is_noticed(installed, tmp_path):
    installed("openscad")
    for part in enclosure.PARTS:
        enclosure.render("nine", part, tmp_path / f"{part}.stl", ring_radius=35)
    solids = (enclosure.solid(tmp_path / f"{part}.stl") for part in enclosure.PARTS)
    found = clashes(enclosure.layout("nine", ring_radius=35), *solids)
    assert ("button 1", "button 2") in found
    assert ("button 1", "lid") not in found


def test_the_ring_runs_clockwise_from_the_far_side_with_a_mark_of_its_own_each(installed):
    installed("openscad")
    centre, *ring = enclosure.layout("nine").of("button")
    assert [hole.name for hole in ring] == [str(number) for number in range(1, PINS.BUTTONS)]
    assert ring[0].at[1] > centre.at[1] == ring[2].at[1]
    assert ring[2].at[0] > centre.at[0] == ring[0].at[0]
    assert len({mark.colour for mark in marks().values()}) == len(ring)
    assert len({tuple(mark.outline) for mark in marks().values()}) == len(ring)


def test_the_template_has_each_hole_at_its_true_size_and_place(build):
    pdf = (FOLDER / f"print/{build}-template.pdf").read_bytes().decode("latin-1")
    width, height = map(float, re.search(r"/MediaBox \[ 0 0 (\S+) (\S+)", pdf).groups())
    circles = []
    for curves in re.findall(r"(?:[-\d. ]+ c\n){8}", pdf):
        ends = [[float(n) for n in line.split()[4:6]] for line in curves.splitlines()]
        xs, ys = zip(*ends, strict=True)
        middle = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
        circles.append([POINT_MM * points for points in (*middle, max(xs) - min(xs))])
    for hole in enclosure.layout(build).holes:
        wanted = [hole.at[0] + paper.LID_AT[0], hole.at[1] + paper.LID_AT[1], hole.diameter]
        assert hole.kind == "screw" or pytest.approx(wanted, abs=0.02) in circles
