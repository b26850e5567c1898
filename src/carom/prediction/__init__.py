"""Looks ahead: paths, traces, aiming and batches of shots. Each runs the real engine on a copy of a world."""

from carom.prediction._outcomes import Outcomes
from carom.prediction._paths import Path
from carom.prediction._rollouts import rollouts
from carom.prediction._simulate import simulate
from carom.prediction._traces import Trace

__all__ = ["Outcomes", "Path", "Trace", "rollouts", "simulate"]
