"""What both environments share: their spaces, the check of an action, and drawing."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from carom._core import checks
from carom._core.checks import shown
from carom._view.camera import Camera
from carom.prediction import Path
from carom.world import World

Array: TypeAlias = NDArray[np.float32]
Step: TypeAlias = tuple[Array, float, bool, bool, dict[str, Any]]


class ShotEnv(gymnasium.Env[Array, Array]):
    """Each step is one whole shot. Every number of an action or an observation runs from -1 to 1."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012
    size: tuple[int, int]
    background: tuple[int, int, int]
    camera: Camera

    def __init__(self, actions: int, observations: tuple[int, ...], render_mode: str | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode must be None or 'rgb_array', got {shown(render_mode)}")
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Box(-1, 1, (actions,), np.float32)
        self.observation_space = gymnasium.spaces.Box(-1, 1, observations, np.float32)
        self._actions = actions
        self._world: World | None = None
        self._path: Path | None = None

    @property
    def world(self) -> World:
        """The world as it is now, to `simulate` in, for an agent that plans."""
        if self._world is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._world

    def _checked(self, action: Any) -> list[float]:
        """Numbers beyond the range count as its ends, since many agents add noise."""
        numbers = checks.row_of("action", action, self._actions, f"{self._actions} finite numbers")
        return [min(max(number, -1), 1) for number in numbers]

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from carom import draw  # It needs pygame, and says how to get it.

        import pygame  # isort: skip

        surface = pygame.Surface(self.size)
        surface.fill(self.background)
        draw.draw_world(surface, self.world, self.camera)
        if self._path is not None:
            draw.draw_path(surface, self._path, camera=self.camera)
        return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))
