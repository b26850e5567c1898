"""Plays a volley: a batch of shots, of which each thread takes the next that is waiting.

A shot makes the same edits and the same run as a program would by hand, and so has the same result.
"""

import cython
from cython import address, bint, cast, declare, double, void
from cython.cimports.libc.limits import INT_MAX

from carom._kernel.clock import later, present, world_time
from carom._kernel.edits.balls import read_motion, write_ball
from carom._kernel.edits.limits import is_within_limits
from carom._kernel.events.journal import keep_room_for_events
from carom._kernel.model.balls import GONE, BallSpec
from carom._kernel.model.basics import BALL, NONE, Int64, kind_of, number_of
from carom._kernel.model.events import EXPIRED, HIT
from carom._kernel.model.scenery import claim_movers
from carom._kernel.model.shots import Volley
from carom._kernel.model.state import UNFINISHED, State, ball_named, traits_of
from carom._kernel.serialize.copies import copy_state, make_room_for
from carom._kernel.step import run
from carom._kernel.support.atomics import atomic_add
from carom._kernel.support.stopwatch import real_time


def play_shots(volley: Volley, seconds: double) -> Int64:
    """For about that long. Returns how many it has finished.

    It also stops at a shot that is past a limit, or has run out of memory, and sets `failed` in its state.
    """
    state = volley.state
    until = real_time() + seconds
    finished: Int64 = 0
    while real_time() < until and not state.failed:
        if volley.shot == NONE and not _begin_shot(volley):
            break
        outcome = run(state, volley.target, True)
        _tally_events(volley)
        if outcome != UNFINISHED and not state.failed:
            _note_outcome(volley)
            volley.shot = NONE
            finished += 1
    return finished


def restart(state: State, start: State) -> bint:
    """False if there is no memory."""
    if not make_room_for(state, start):
        return False
    copy_state(state, start)
    state.threads = 1
    return claim_movers(state) and keep_room_for_events(state, 0)


def _begin_shot(volley: Volley) -> bint:
    state = volley.state
    shot = atomic_add(volley.taken, 1)
    if shot >= volley.count:
        return False
    volley.shot = shot
    if not restart(state, volley.start):
        return False
    for index in range(volley.setting_count):
        setting = volley.settings[index]
        write_ball(
            state,
            ball_named(state, volley.ball),
            setting.offset,
            setting.values + shot * setting.step,
            setting.width,
        )
    volley.target = later(state, present(state), volley.max_time)
    volley.first_hit[shot] = NONE
    for column in range(volley.width):
        volley.removed_by[shot * volley.width + column] = NONE
    state.failed |= volley.max_time > 0 and not is_within_limits(
        state, min(volley.max_time, state.tick_length)
    )
    return not state.failed


def _tally_events(volley: Volley) -> void:
    """And forget them, so that a long shot takes no more memory than a short one."""
    journal = address(volley.state.journal)
    for index in range(journal.count):
        record = journal.at + index
        if record.kind == HIT and volley.first_hit[volley.shot] == NONE:
            if record.thing == volley.ball or record.other == volley.ball:
                volley.first_hit[volley.shot] = (
                    record.other_id if record.thing == volley.ball else record.thing_id
                )
        elif record.kind >= EXPIRED and kind_of(record.thing) == BALL:
            volley.removed_by[volley.shot * volley.width + volley.columns[number_of(record.thing)]] = (
                record.other_id
            )
    journal.count = 0


def _note_outcome(volley: Volley) -> void:
    state = volley.state
    spec = declare(BallSpec)
    volley.times[volley.shot] = world_time(state)
    for column in range(volley.width):
        place = volley.shot * volley.width + column
        ball = ball_named(state, volley.handles[column])
        read_motion(state, ball, address(spec))
        volley.positions[place] = spec.position
        volley.velocities[place] = spec.velocity
        volley.removed[place] = ball.status == GONE
        before = traits_of(volley.start, ball_named(volley.start, volley.handles[column])).spec.hit_count
        volley.hit_counts[place] = cast(
            cython.int, min(traits_of(state, ball).spec.hit_count - before, INT_MAX)
        )
