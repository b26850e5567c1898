"""Each check of the soak can fail: here it is given a world that has been made to misbehave."""

import pytest
from support import mirrors, settling
from support.promises import Watch

from carom import Ball, Bounds, Peg, Rod, World


def in_a_box(*things, kind=World, **settings):
    world = kind(**settings)
    for thing in (Bounds((0, 0, 400, 400)), *things):
        world.add(thing)
    return world


def test_a_ball_that_hangs_in_the_air_is_noticed():
    world = in_a_box(Ball((200, 200), 10, gravity_scale=0), gravity=(0, 980))
    with pytest.raises(AssertionError, match="hangs in the air"):
        Watch(world).step(0.1)


def test_a_ball_that_does_not_move_as_it_says_is_noticed():
    class Treadmill(World):
        def step(self, dt):
            start, events = self.positions, super().step(dt)
            self.positions = start
            return events

    with pytest.raises(AssertionError, match="astray"):
        settling.check_velocities(in_a_box(Ball((200, 200), 10, velocity=(10, 0)), kind=Treadmill))


def test_a_ball_that_never_rests_is_noticed():
    with pytest.raises(AssertionError, match="never rests"):
        settling.check_rest(in_a_box(Ball((200, 200), 10, velocity=(128, 0), elasticity=1)))


def test_a_ball_that_stays_inside_a_peg_is_noticed():
    with pytest.raises(AssertionError, match="stays inside"):
        settling.check_clear(in_a_box(Peg((200, 200), 20), Ball((225, 200), 10)))


def test_an_image_that_is_no_mirror_image_is_noticed():
    world = in_a_box(Ball((200, 200), 10, velocity=(1000, 0), angular_velocity=30, friction=1))
    image = mirrors.mirrored(world)
    image.balls[0].angular_velocity *= -1
    with pytest.raises(AssertionError, match="leaves differently"):
        mirrors.check_mirror(world, image)


def test_a_link_of_the_wrong_length_is_noticed():
    ball = Ball((200, 200), 10)
    with pytest.raises(AssertionError, match="off"):
        Watch(in_a_box(ball, Rod(ball, (100, 200), 50)), passive=True).step(0.001)


def test_a_tick_with_endless_events_is_noticed():
    class Rattle(World):
        def step(self, dt):
            self.balls[0].velocity = (1e9, 0)
            events = super().step(dt)
            self.balls[0].velocity = (0, 0)
            return events

    with pytest.raises(AssertionError, match="events in"):
        Watch(in_a_box(Ball((200, 200), 10, elasticity=1), kind=Rattle)).step(1 / 60)
