import subprocess
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import mazesim
from mazesim import Action, Plane

CommandLine = Callable[..., subprocess.CompletedProcess[str]]

IDS = [name for name in gymnasium.registry if name.startswith("mazesim/")]

# Games on this board end within a few steps, in all three ways.
SHORT_GAMES = {
    "board.width": 6,
    "board.height": 4,
    "board.obstacles": 2,
    "npc.count": 3,
    "npc.clear_goal": False,
    "npc.move_ms": 200,
    "npc.chase_ms": 150,
    "npc.sight": 2,
    "player.hearts": 2,
    "player.invincible_ms": 400,
    "player.step_ms": 150,
    "rules.time_limit_ms": 3000,
}

# No NPCs and no obstacles: the way is RIGHT, RIGHT, DOWN.
EMPTY_ROOM = {"board.width": 3, "board.height": 2, "board.obstacles": 0, "npc.count": 0}


def set_flags(settings: dict[str, Any]) -> list[str]:
    return [f"--set={key}={value}" for key, value in settings.items()]


def drifting_actions(*shape: int) -> NDArray[np.int64]:
    """Random actions that lean toward the bottom right, so that some games are won."""
    return np.random.default_rng(1).choice(len(Action), shape, p=[0.1, 0.4, 0.3, 0.1, 0.1])


def right_or_down(observations: mazesim.Observation) -> NDArray[np.int64]:
    """A policy for the default view."""
    return np.where(observations["cells"][:, Plane.OPEN_RIGHT, 5, 5], Action.RIGHT, Action.DOWN)
