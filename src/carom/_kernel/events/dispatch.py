"""Hands an event that has come due to the function that deals with its kind."""

from cython import NULL

from carom._kernel.broadphase.neighbours import renew_skin
from carom._kernel.contacts.joints import pass_joint
from carom._kernel.contacts.solver import renew_contact
from carom._kernel.events.borders import capture, cross_border
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.removals import retire_ball
from carom._kernel.events.sensor_balls import pass_ball
from carom._kernel.events.simultaneous import resolve_round
from carom._kernel.forces.fitting import finish_fit
from carom._kernel.geometry.paths import catch_up
from carom._kernel.links.holding import relink
from carom._kernel.model.basics import Index
from carom._kernel.model.events import (
    BORDER,
    CAPTURE,
    CORE_STOP,
    ESCAPE,
    EXPIRED,
    EXPIRY,
    IMPACT,
    JOINT,
    REFITTING,
    RELINK,
    RENEWAL,
    Forecast,
)
from carom._kernel.model.state import State, ball_at, contact_of, obstacle_of, pair_at
from carom._kernel.penetration.cores import stop_at_core


def resolve_event(state: State, event: Forecast) -> Index:
    """Returns how many events that was, since an impact takes along the others of its instant."""
    if event.kind == IMPACT:
        return resolve_round(state, event)
    ball = ball_at(state, event.ball)
    pair = pair_at(state, event.pair)
    if event.kind == CORE_STOP:
        stop_at_core(state, pair)
    elif event.kind == RELINK:
        relink(state, ball)
    elif event.kind == BORDER and pair.other >= 0:
        pass_ball(state, pair)
    elif event.kind == BORDER:
        cross_border(state, pair)
    elif event.kind == CAPTURE:
        capture(state, ball, obstacle_of(state, pair))
    elif event.kind == EXPIRY:
        retire_ball(state, ball, EXPIRED, NULL)
    else:
        if event.kind == ESCAPE:
            renew_skin(state, ball)
        elif event.kind == REFITTING:
            catch_up(ball, state.now)
            finish_fit(state, ball)
        elif event.kind == RENEWAL:
            catch_up(ball, state.now)
            renew_contact(state, contact_of(state, pair))
        elif event.kind == JOINT:
            catch_up(ball, state.now)
            pass_joint(state, pair)
        reforecast(state, ball, NULL)
    return 1
