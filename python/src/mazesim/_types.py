"""The names for what goes in and comes out."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Observation: TypeAlias = dict[str, NDArray[Any]]
"""`cells`, of shape (8, rows, cols), and `state`, of shape (4,). In a batch the game comes first.

A scenario with kinds of NPC also gives `kinds`, of shape (kinds, rows, cols).
"""

Policy: TypeAlias = Callable[[Observation], ArrayLike]
"""Chooses an action for each game of a batch."""

Settings: TypeAlias = Mapping[str, object]
"""Overrides by dotted name, as `--set` takes them: `{"npc.count": 20}`."""

Path: TypeAlias = str | PathLike[str]

Names: TypeAlias = str | Iterable[str]
"""One name, or several."""

View: TypeAlias = int | Literal["board"]
"""The odd side of a square around the player, or the whole board."""

Step: TypeAlias = tuple[
    Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]
]


class Action(IntEnum):
    """What the player can do."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3
    WAIT = 4


class Plane(IntEnum):
    """The planes of an observation's `cells`. The first four are in the order of the actions."""

    OPEN_UP = 0
    OPEN_RIGHT = 1
    OPEN_DOWN = 2
    OPEN_LEFT = 3
    GOAL = 4
    NPC = 5
    CHASER = 6
    PLAYER = 7


class Reward(TypedDict, total=False):
    """The prices that a step's reward adds up. By default a win pays 1, a loss −1, and the rest 0."""

    win: float
    loss: float
    heart_lost: float
    action: float
    progress: float
