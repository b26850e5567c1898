"""The sandbox's tools and time, without a window."""

import math

import numpy as np
import pytest

import carom
from carom import Ball, Bounds, Peg, Vec2, Wall, World
from carom.games.sandbox import tools, tour
from carom.games.sandbox.history import History
from carom.games.sandbox.rules import TICK, TITLES, Playground
from carom.games.sandbox.tools import TOOLS


@pytest.fixture
def play():
    """An empty box, with gravity."""
    play = Playground(0, balls=0)
    for obstacle in play.world.obstacles[1:]:
        play.world.remove(obstacle)
    play.history.mark()
    return play


def wait(play, seconds, frame=TICK):
    for _ in range(round(seconds / frame)):
        play.update(frame)


def use(play, tool, *points, seconds=TICK):
    """Press at the first point, stay for `seconds` at each, and let go."""
    play.move(points[0])
    play.press(tool)
    for point in points:
        play.move(point)
        wait(play, seconds)
    play.release()


def state(world):
    return world.time, world.positions.tolist(), world.velocities.tolist()


# ---- Tools


def test_pouring_gives_hundreds_a_second_until_let_go(play):
    use(play, tools.POUR, (480, 60), seconds=1)
    count = len(play.world.balls)
    wait(play, 0.5)
    assert len(play.world.balls) == count > 200


@pytest.mark.parametrize("size", [1, 2.25, 4])
def test_poured_balls_overlap_nothing(play, size):
    play.frozen, play.hand.size = True, size
    play.world.add(Peg((40, 40), 15))
    use(play, tools.POUR, (-50, -50), (30, 30), (60, 60), seconds=0.2)
    assert play.world.balls
    for ball in play.world.balls:
        assert play.world.within(ball.position, ball.radius) == [ball]
        assert min(ball.position) > 0


@pytest.mark.parametrize(
    ("tool", "limit", "things"),
    [
        (tools.POUR, "MOST_BALLS", "balls"),
        (tools.PEG, "MOST_OBSTACLES", "obstacles"),
        (tools.WALL, "MOST_OBSTACLES", "obstacles"),
        (tools.CURVE, "MOST_OBSTACLES", "obstacles"),
        (tools.ROPE, "MOST_ROPES", "links"),
        (tools.ROPE, "MOST_BALLS", "balls"),
        (tools.ATTRACT, "MOST_FIELDS", "fields"),
    ],
)
def test_a_tool_stops_at_its_limit_with_a_hint(play, monkeypatch, tool, limit, things):
    monkeypatch.setattr(tools, limit, 3)
    for x in range(100, 600, 100):
        use(play, tool, (x, 100), (x, 130))
    assert len(getattr(play.world, things)) == 3
    assert "erase" in play.hand.news[-1].lower()


def test_a_drawn_cup_holds_balls(play):
    use(play, tools.WALL, (300, 150), (400, 400), (560, 400), (660, 150))
    use(play, tools.POUR, (480, 250), seconds=0.2)
    wait(play, 2)
    assert play.world.positions[:, 1].max() < 400


@pytest.mark.parametrize("tool", [tools.WALL, tools.CURVE, tools.ROPE])
def test_a_click_with_a_tool_that_drags_explains_it(play, tool):
    use(play, tool, (300, 150))
    assert [hint.split()[0] for hint in play.hand.news] == ["Drag"]
    assert len(list(play.world)) == 1


def circle(start, end):
    return [Vec2(480, 300) + Vec2.from_polar(200, math.radians(angle)) for angle in range(start, end + 1, 3)]


def test_a_ball_keeps_its_energy_in_a_drawn_bowl(play):
    use(play, tools.CURVE, *circle(0, 180))
    assert len(play.world.obstacles) == 2
    ball = play.world.add(Ball(Vec2(480, 300) + Vec2.from_polar(187, 0.2), 10, elasticity=0))
    energy = play.world.energy
    wait(play, 3)
    assert (ball.position - Vec2(480, 300)).length == pytest.approx(187, abs=0.5)
    assert play.world.energy == pytest.approx(energy, rel=0.01)


def test_a_curve_that_ends_where_it_began_is_a_loop(play):
    use(play, tools.CURVE, *circle(0, 357))
    use(play, tools.CURVE, *circle(0, 330))
    assert [curve.closed for curve in play.world.obstacles[1:]] == [True, False]


def test_any_scribble_makes_one_curve_at_most(play):
    chance = np.random.default_rng(0)
    for count in [2, 3, 4, 5, 6] * 40 + [300]:
        before = len(play.world.obstacles)
        use(play, tools.CURVE, *(300 + 25 * chance.integers(0, 4, (count, 2))).tolist())
        assert len(play.world.obstacles) - before in (0, 1)
        assert play.hand.tether is None


def test_a_rope_from_nothing_to_nothing_hangs_a_new_ball(play):
    use(play, tools.ROPE, (400, 100), (600, 100))
    (ball,), lowest = play.world.balls, 0
    for _ in range(90):
        wait(play, TICK)
        lowest = max(lowest, ball.position.y)
    assert lowest == pytest.approx(300, abs=0.5)


@pytest.mark.parametrize("way", [1, -1])
def test_a_rope_ties_what_is_under_its_ends(play, way):
    play.frozen = True
    one, other = play.world.add_balls([(100, 300), (300, 300)], 10)
    wheel = play.world.add(Peg((300, 100), 40, angular_velocity=1))
    for end in [(305, 300), (100, 100), (330, 100)]:
        use(play, tools.ROPE, *[(104, 303), end][::way])
    pair, pinned, wound = play.world.links
    assert ({pair.a, pair.b}, pair.length) == ({one, other}, 200)
    assert (pinned.a, pinned.b) == (one, (100, 100))
    assert (wound.a, wound.b.obstacle, wound.b.position) == (one, wheel, (330, 100))


def test_a_rope_is_not_tied_to_a_ball_that_has_fallen_out(play):
    play.open("cradle")
    play.world.add(Ball((50, 500), 10))
    use(play, tools.ROPE, (50, 500), (50, 100), seconds=1)
    assert len(play.world.links) == 5


def test_a_hanging_ball_cannot_be_dragged_past_its_rope(play):
    use(play, tools.ROPE, (400, 100), (400, 200))
    use(play, tools.GRAB, (400, 200), (900, 100), seconds=0.5)
    assert play.world.balls[0].position == pytest.approx((500, 100), abs=2)


def test_the_eraser_cuts_the_cradles_ropes_and_leaves_its_balls(play):
    play.open("cradle")
    use(play, tools.ERASE, (400, 250), (480, 250))
    assert [rope.a.name for rope in play.world.links] == ["first", "fourth", "fifth"]
    assert len(play.world.balls) == 5


def test_what_the_tools_make_can_be_saved(play, tmp_path):
    use(play, tools.CURVE, *circle(0, 180))
    use(play, tools.ROPE, (680, 300), (560, 250))
    play.world.save(tmp_path / "made.carom")
    loaded = carom.load(tmp_path / "made.carom")
    for world in (play.world, loaded):
        world.step(1)
    assert loaded.positions == pytest.approx(play.world.positions, abs=0.01)
    assert loaded.links[0].b.obstacle is loaded.obstacles[1]


@pytest.mark.parametrize(("tool", "way"), [(tools.ATTRACT, 1), (tools.REPEL, -1)])
def test_fields_pull_and_push(play, tool, way):
    ball = play.world.add(Ball((300, 300), 4, gravity_scale=0))
    use(play, tool, (400, 300), seconds=0.1)
    assert ball.velocity.normalized() == pytest.approx((way, 0))


def test_pressing_on_a_field_moves_it(play):
    use(play, tools.ATTRACT, (400, 300))
    use(play, tools.ATTRACT, (405, 300), (700, 100))
    assert [field.center for field in play.world.fields] == [(700, 100)]


def test_a_blast_throws_near_balls_outward_whatever_they_weigh(play):
    play.frozen = True
    speeds = []
    for mass in (1, 80):
        play.clear()
        near, far = play.world.add_balls([(350, 300), (900, 300)], 4, mass=mass)
        use(play, tools.BLAST, (400, 300))
        assert far.speed == 0
        speeds.append(-near.velocity.x)
    assert speeds[0] == pytest.approx(speeds[1])
    assert speeds[0] > 500


def test_a_thrown_ball_leaves_at_the_speed_of_the_hand(play):
    ball = play.world.add(Ball((100, 300), 10))
    use(play, tools.GRAB, *[(100 + 10 * tick, 300) for tick in range(30)])
    assert ball.velocity == pytest.approx((600, 0), abs=20)
    assert play.hand.holding is None


def test_a_held_ball_cannot_be_dragged_through_a_wall(play):
    play.world.add(Wall((400, 0), (400, 600)))
    ball = play.world.add(Ball((300, 300), 10))
    use(play, tools.GRAB, (300, 300), (900, 300), seconds=0.3)
    assert 350 < ball.position.x < 400


def test_a_quick_sweep_erases_all_on_its_way_but_the_box(play):
    play.frozen = True
    for tool, x in ((tools.POUR, 200), (tools.PEG, 400), (tools.ATTRACT, 600)):
        use(play, tool, (x, 300))
    play.hand.size = 4
    use(play, tools.ERASE, (0, 300), (960, 300))
    assert [type(thing) for thing in play.world] == [Bounds]


def test_balls_that_fall_out_are_removed_and_one_thrown_up_comes_back(play):
    play.open("cradle")
    fallen, thrown = play.world.add_balls([(50, 300), (900, 50)], 4, velocity=[(0, 0), (0, -1800)])
    wait(play, 1.9)
    assert fallen not in play.world
    assert thrown in play.world


# ---- Time


def test_going_on_from_a_rewind_repeats_the_past_exactly():
    play = Playground(1, balls=300)
    use(play, tools.BLAST, (300, 560))
    wait(play, 1.5)
    end = state(play.world)
    play.scrub(0.508)
    play.view()
    play.stop_scrubbing()
    assert play.time == pytest.approx(0.5, abs=0.05)
    wait(play, end[0] - play.time)
    assert state(play.world) == end


def test_scrubbing_back_and_forward_again_loses_nothing(play):
    use(play, tools.POUR, (480, 60), seconds=0.5)
    play.update(TICK / 3)
    present = state(play.world)
    play.scrub(-5)
    assert not play.view().balls
    play.scrub(99)
    play.stop_scrubbing()
    assert state(play.world) == present


def test_a_rewind_undoes_tools_and_running_on_forgets_the_old_future(play):
    play.world.add(Ball((100, 100), 5))
    wait(play, 1)
    use(play, tools.PEG, (400, 300))
    play.clear()
    wait(play, 1)
    play.scrub(0.5)
    play.stop_scrubbing()
    assert (len(play.world.balls), len(play.world.obstacles)) == (1, 1)
    assert play.latest > 2
    wait(play, 0.1)
    assert play.latest == pytest.approx(0.6)


def test_between_snapshots_balls_are_shown_on_their_way():
    world = World()
    gone, kept = world.add_balls([(0, 50), (0, 0)], 1, velocity=(100, 0))
    history = History(world)
    world.step(1)
    world.remove(gone)
    history.mark()
    for time in (0.25, 0.75):
        history.show(time)
        assert kept.position == pytest.approx((100 * time, 0))


@pytest.mark.parametrize("count", [50, 400])
def test_history_reaches_as_far_back_for_any_crowd_within_its_memory(count, monkeypatch):
    world = World()
    world.add_balls([(3 * index, 0) for index in range(count)], 1)
    history, taken, snapshot = History(world, seconds=4, memory=4_000_000), [], World.snapshot
    monkeypatch.setattr(World, "snapshot", lambda self: taken.append(self.time) or snapshot(self))
    for _ in range(600):
        world.step(TICK)
        history.keep_up()
    assert 3 <= world.time - history.start <= 4 + TICK
    # A ball takes about a kilobyte.
    assert sum(time >= history.start for time in taken) * count * 1000 <= 4_000_000


def test_frozen_time_stands_still_until_a_ball_is_caught(play):
    ball = play.world.add(Ball((300, 300), 10))
    play.frozen = True
    wait(play, 0.5)
    assert play.time == 0
    use(play, tools.GRAB, (300, 300), (500, 200), seconds=0.4)
    assert (ball.position - Vec2(500, 200)).length < 2


def test_a_crowd_on_a_slow_machine_goes_into_slow_motion():
    play = Playground(0, balls=5000)
    assert len(play.world.balls) == 5000
    assert not play.world.sleep
    for _ in range(3):
        before = play.time
        play.update(0.25)
        assert TICK <= play.time - before < 3 * TICK


@pytest.mark.parametrize("balls", [-1, 8001, 2.5, "many", True])
def test_a_bad_ball_count_is_refused(balls):
    with pytest.raises(ValueError, match="balls must be a whole number"):
        Playground(0, balls)


def test_the_most_balls_fit_in_the_pit():
    assert len(Playground(0, tools.MOST_BALLS).world.balls) == tools.MOST_BALLS


# ---- The demo


def touring(seed):
    play = Playground(seed, tour.PIT_BALLS, memory=0.2)
    play.script = tour.tour(play)
    return play


def test_the_demo_is_the_same_at_any_frame_rate():
    ends = []
    for frame in (1 / 25, 1 / 144):
        play = touring(2)
        wait(play, 6, frame)
        ends.append(play.world.positions)
    assert np.array_equal(*ends)


def test_the_demo_visits_every_scene_and_tool_with_no_mistake():
    play, scenes, used = touring(0), [], set()
    while len(scenes) <= len(TITLES):
        play.update(2 * TICK)
        used.add(play.in_use)
        if play.scene not in scenes[-1:]:
            scenes.append(play.scene)
    assert set(scenes) == set(TITLES)
    assert used >= set(TOOLS)
    assert not [news for news in play.hand.news if isinstance(news, str)]
