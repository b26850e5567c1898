"""The Gymnasium environments, and the example that learns one."""

import runpy

import numpy as np
import pytest
from support import ROOT

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402

import carom.rl  # noqa: E402, F401

NAMES = ["carom/Pool-v0", "carom/Artillery-v0"]


def episode(name, seed):
    env = gymnasium.make(name)
    env.action_space.seed(1)
    seen, is_over = [env.reset(seed=seed)[0]], False
    while not is_over:
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        assert observation in env.observation_space
        seen.append(observation)
        is_over = terminated or truncated
    return np.array(seen).tobytes()


@pytest.mark.parametrize("name", NAMES)
def test_it_passes_gymnasiums_checks_and_draws(name):
    env = gymnasium.make(name, render_mode="rgb_array")
    check_env(env.unwrapped)
    env.reset(seed=1)
    before = env.render()
    env.step(np.zeros(env.action_space.shape, np.float32))
    assert before.dtype == np.uint8
    assert not np.array_equal(before, env.render())


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_fixes_an_episode(name):
    assert episode(name, 1) == episode(name, 1) != episode(name, 2)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("name", NAMES)
def test_vector_environments_agree_with_single_ones(name, mode):
    envs, single = gymnasium.make_vec(name, 2, vectorization_mode=mode), gymnasium.make(name)
    envs.reset(seed=5)
    single.reset(seed=6)
    actions = envs.action_space.sample()
    assert np.array_equal(envs.step(actions)[0][1], single.step(actions[1])[0])
    envs.close()


def test_pool_pays_for_pots_charges_for_scratches_and_ends_with_a_clear_table():
    env = gymnasium.make("carom/Pool-v0", balls=1)
    env.reset(seed=0)
    world = env.unwrapped.world
    cue_ball, ball = world.balls
    at_side_pocket = np.array([-0.5, -0.5, 0, -0.2], np.float32)
    cue_ball.position = (1.27, 0.3)
    assert env.step(at_side_pocket)[1:] == (-1, False, False, {"potted": 0, "scratch": True})
    cue_ball.position, ball.position = (1.27, 0.4), (1.27, 0.2)
    observation, reward, terminated, *_ = env.step(at_side_pocket)
    assert (reward, terminated, observation[1].tolist()) == (1, True, [0, 0, 0])


@pytest.mark.parametrize("action", [[0], [0, np.nan], "up"])
def test_a_bad_action_is_named(action):
    env = gymnasium.make("carom/Artillery-v0").unwrapped
    env.reset()
    with pytest.raises((TypeError, ValueError), match="action must be 2 finite numbers"):
        env.step(action)


def test_the_example_learns_to_beat_random_play(capsys):
    runpy.run_path(str(ROOT / "examples" / "learn_artillery.py"), run_name="__main__")
    at_random, learned = (int(line.split()[-1].rstrip("%")) for line in capsys.readouterr().out.splitlines())
    assert at_random < 10 < 60 < learned
