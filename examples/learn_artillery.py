"""Learns to hit the target in carom/Artillery-v0, with numpy alone. It needs `pip install "carom[rl]"`.

The policy is a matrix from what it sees to a shot. Each round fires noisy shots, and fits the matrix to
those that earned the most. That is the cross-entropy method.
"""

import gymnasium
import numpy as np

import carom.rl  # noqa: F401  (It registers the environments.)

env = gymnasium.make("carom/Artillery-v0")
random = np.random.default_rng(0)


def features(observation):
    place, wind, hill, _ = observation
    return np.array([1, place, wind, hill, place * wind, place * place, wind * wind])


def learn(rounds=12, shots=500):
    policy, noise = np.zeros((7, 2)), 0.5
    env.reset(seed=0)
    for _ in range(rounds):
        seen, tried, rewards = np.empty((shots, 7)), np.empty((shots, 2)), np.empty(shots)
        for shot in range(shots):
            seen[shot] = features(env.reset()[0])
            tried[shot] = np.clip(seen[shot] @ policy + random.normal(0, noise, 2), -1, 1)
            rewards[shot] = env.step(tried[shot].astype(np.float32))[1]
        best = np.argsort(rewards)[-shots // 5 :]
        policy = np.linalg.lstsq(seen[best], tried[best], rcond=None)[0]
        noise *= 0.75
    return policy


def share_hit(choose, episodes=200):
    """With its first shot, in worlds that it has not seen."""
    return np.mean([env.step(choose(env.reset(seed=1000 + n)[0]))[2] for n in range(episodes)])


if __name__ == "__main__":
    env.action_space.seed(0)
    print(f"at random, it hits {share_hit(lambda observation: env.action_space.sample()):.0%}")
    policy = learn()
    print(f"after learning, it hits {share_hit(lambda observation: features(observation) @ policy):.0%}")
