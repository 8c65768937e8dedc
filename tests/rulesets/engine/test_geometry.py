"""Sight and movement, against the referees' own geometry."""

from dataclasses import asdict
from itertools import combinations
from math import dist
from random import Random

import pytest

from rulesets.engine.board import deployment_spot, lay_terrain, moulds_of, new_board
from rulesets.engine.dice import new_dice
from rulesets.engine.geometry import Area, share_before_circle, towards, within
from rulesets.engine.movement import is_free, nearest_free, next_leg
from rulesets.engine.records import rows
from rulesets.engine.sight import bases_in_sight, hidden_height, is_clear, length_inside, traits_at
from tests.rulesets.engine.referee import Box, bases_see, boxes_of
from tests.rulesets.engine.toy import SOLID, WALL


def terrain_of(*boxes):
    return rows(Area, map(asdict, boxes))


def scattered(seed, width=36, depth=36, edges=2):
    table, terrain = new_board(width, depth, zone=6, areas=14, lane=1.5, edges=edges)
    lay_terrain(new_dice(seed), table, moulds_of([WALL]), terrain)
    return table, terrain


def free_pairs(seed, count):
    random, terrain = Random(seed), scattered(seed)[1]
    for _ in range(count):
        points = [(random.uniform(1, 35), random.uniform(1, 35)) for _ in range(2)]
        yield terrain, *(nearest_free(terrain, SOLID, point, 0.5) for point in points)


def test_within_includes_the_boundary():
    assert within((0.1, 0.2), (3.1, 4.2), 5)
    assert not within((0, 0), (3, 4.001), 5)


def test_going_towards_a_goal_stops_there():
    assert [towards((0, 0), (4, 0), far) for far in (1, 9, -2)] == [(1, 0), (4, 0), (-2, 0)]
    assert towards((1, 1), (1, 1), -2) == (1, 1)


def test_a_base_stops_at_another_but_is_free_to_leave_it():
    assert share_before_circle((0, 0), (10, 0), (5, 0), 1) == pytest.approx(0.4)
    assert share_before_circle((4, 0), (0, 0), (5, 0), 1) == 1
    assert share_before_circle((0, 0), (10, 0), (5, 2), 1) == 1


def test_only_terrain_with_the_trait_and_the_height_blocks_a_line():
    terrain = terrain_of(Box(4, -1, 5, 1, height=2, traits=1))

    cases = [(1, 2), (1, 2.1), (2, 1)]
    assert [is_clear(terrain, t, (0, 0), (9, 0), h) for t, h in cases] == [False, True, True]
    assert [traits_at(terrain, point) for point in [(4.5, 0), (4, 0)]] == [1, 0]


def test_a_low_wall_hides_more_of_a_target_that_stands_close_behind_it():
    wall = terrain_of(Box(4, -1, 5, 1, height=1))

    hidden = [hidden_height(wall, 1, (0, 0), (x, 0), 1.5) for x in (6, 10, 20)]

    assert hidden == pytest.approx([0.9, 0.5, 0])


def test_two_bases_see_each_other_through_a_slit_that_is_off_centre():
    left = Box(4, -5, 5, 0.2)

    assert bases_in_sight(terrain_of(left, Box(4, 0.21, 5, 5)), 1, (0, 0), (9, 0), 0.5, 1)
    assert not bases_in_sight(terrain_of(left, Box(4.5, 0.1, 6, 5)), 1, (0, 0), (9, 0), 0.5, 1)


@pytest.mark.parametrize("seed", range(4))
def test_lines_agree_with_the_referee(seed):
    for terrain, start, end in free_pairs(seed, 40):
        boxes = boxes_of(terrain)
        inside = sum(box.length_inside(start, end) for box in boxes)

        assert length_inside(terrain, SOLID, start, end) == pytest.approx(inside)
        assert is_clear(terrain, SOLID, start, end, 1) == (inside == 0)
        if bases_in_sight(terrain, SOLID, start, end, 0.5, 1):
            assert bases_see(boxes, start, end, 0.505, points=100)
        else:
            assert not bases_see(boxes, start, end, 0.5, points=12)


@pytest.mark.parametrize("seed", range(4))
def test_a_base_finds_its_way_across_a_board_and_touches_nothing(seed):
    for terrain, at, goal in free_pairs(seed, 15):
        for _ in range(30):
            end = next_leg(terrain, SOLID, at, goal, 0.5, 5.0)
            assert dist(at, end) <= 5 + 1e-9
            assert not any(box.stops_base(at, end, 0.5) for box in boxes_of(terrain))
            at = end
            if at == goal:
                break
        assert at == goal


@pytest.mark.parametrize(("width", "depth", "edges"), [(36, 36, 2), (20, 20, 4), (120, 20, 3)])
def test_a_board_is_the_same_from_both_ends_and_leaves_lanes(width, depth, edges):
    boxes = boxes_of(scattered(1, width, depth, edges)[1])

    for box, twin in zip(boxes[::2], boxes[1::2], strict=True):
        assert (box.left + twin.right, box.top + twin.bottom) == pytest.approx((width, depth))
        assert 6 <= box.top < box.bottom <= depth - 6
    for a, b in combinations(boxes, 2):
        gaps = a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom
        assert max(gaps) >= 1.5 - 1e-9
    assert boxes != boxes_of(scattered(2, width, depth, edges)[1])


@pytest.mark.parametrize("count", [1, 8, 50])
def test_four_armies_deploy_apart_and_clear_of_terrain(count):
    (table, terrain), dice = scattered(1, edges=4), new_dice()

    spots = [
        deployment_spot(dice, table, edge, place, count, 0.5)
        for edge in range(4)
        for place in range(count)
    ]

    assert all(min(x, y, 36 - x, 36 - y) <= 5.5 for x, y in spots)
    assert all(is_free(terrain, SOLID, spot, 0.5) for spot in spots)
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 1 - 1e-9
