"""Gymnasium environments, batch runs and analyses for a maze-and-chase game.

Importing the package registers `mazesim/Classic-v0` and its like, one for each bundled scenario.
"""

import importlib.metadata

import gymnasium

from . import _native
from ._analyses import Result, bench, compare, fit, seeds, sweep, tune
from ._env import Env
from ._explain import explain, explain_trace, hits
from ._run import run
from ._types import Action, Observation, Plane, Policy, Reward
from ._vector import VectorEnv
from ._verify import verify

__all__ = [
    "Action",
    "Env",
    "Observation",
    "Plane",
    "Policy",
    "Result",
    "Reward",
    "VectorEnv",
    "bench",
    "compare",
    "explain",
    "explain_trace",
    "fit",
    "hits",
    "run",
    "seeds",
    "sweep",
    "tune",
    "verify",
]
__version__ = importlib.metadata.version("mazesim")


def _register() -> None:
    for scenario in _native.bundled_scenarios():
        gymnasium.register(
            f"mazesim/{scenario.title().replace('-', '')}-v0",
            entry_point="mazesim:Env",
            vector_entry_point="mazesim:VectorEnv",
            kwargs={"scenario": scenario},
        )


_register()
