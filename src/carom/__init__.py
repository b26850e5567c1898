"""Ball and projectile physics for Python games."""

from carom.vec import Vec2

__version__ = "0.1.0"

__all__ = ["Vec2"]
