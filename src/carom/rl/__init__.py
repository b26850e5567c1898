"""Registers `carom/Pool-v0` and `carom/Artillery-v0` with Gymnasium, when it is imported."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('carom.rl needs Gymnasium: pip install "carom[rl]"', name=error.name) from error

__all__: list[str] = []

gymnasium.register("carom/Pool-v0", "carom.rl._pool:PoolEnv", max_episode_steps=100)
gymnasium.register("carom/Artillery-v0", "carom.rl._artillery:ArtilleryEnv", max_episode_steps=5)
