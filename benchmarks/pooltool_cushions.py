"""The other half of cushions.py, run in pooltool's environment. It plays each shot that it reads."""

import json
import sys

import pooltool


def play(
    table: list[float], position: list[float], velocity: list[float], roll: list[float], spin: float
) -> list:
    """Where the ball stops, and its velocity, roll and spin as it leaves the first cushion."""
    ball = pooltool.Ball.create("cue", xy=position)
    radius = ball.params.R
    ball.state.rvw[1, :2] = velocity
    ball.state.rvw[2] = -roll[1] / radius, roll[0] / radius, spin
    ball.state.s = pooltool.constants.sliding
    # That is the height of its pool tables' cushions, whose round noses meet a ball at 63.5%.
    specs = pooltool.objects.BilliardTableSpecs(w=table[0], l=table[1], cushion_height=0.64 * 2 * radius)
    cue = pooltool.Cue(cue_ball_id="cue", V0=0)
    system = pooltool.System(table=pooltool.Table.from_table_specs(specs), balls={"cue": ball}, cue=cue)
    pooltool.simulate(system, inplace=True)
    hit = next(event for event in system.events if event.event_type == pooltool.EventType.BALL_LINEAR_CUSHION)
    _, velocity, spins = hit.agents[0].final.state.rvw.tolist()
    roll = [spins[1] * radius, -spins[0] * radius]
    return [system.balls["cue"].xyz[:2].tolist(), velocity[:2], roll, spins[2]]


if __name__ == "__main__":
    print(json.dumps([play(*shot) for shot in json.load(sys.stdin)]))
