"""Helpers that the tests share: ready-made worlds, measurements, and drivers for games and scripts."""

from pathlib import Path

TESTS = Path(__file__).parents[1]
ROOT = TESTS.parent
FIXTURES = TESTS / "fixtures"
# Files from outside the project. A test that reads one skips if it is absent.
OUTSIDE = ROOT.parent / "shared" / "data"
# The example that learns is no game.
EXAMPLE_GAMES = [path for path in sorted(ROOT.glob("examples/*.py")) if path.stem != "learn_artillery"]
