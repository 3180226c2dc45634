"""What the single environment, the vector environment, `run` and the analyses have in common."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces

from . import _native
from ._types import Action, Names, Path, Settings

T = TypeVar("T")

RENDER_MODES = ["ansi", "rgb_array"]


def load(
    scenario: Path, settings: Settings | None, *tables: Path | None, varied: Iterable[str] = ()
) -> _native.Scenario:
    """Loads a scenario. Settings go to the command line's parser as text, and so get its messages.

    They may describe a kind of NPC that has none until the keys in `varied` are set.
    """
    overrides = [f"{key}={plain(value)}" for key, value in as_dict("settings", settings).items()]
    given_tables = [table for table in tables if table is not None]
    return _native.Scenario(scenario, given_tables, overrides, list(varied))


def selection(
    scenario: _native.Scenario, difficulty: Names, bots: Names, games: int, seed: int, threads: int | None
) -> dict[str, object]:
    """The arguments that choose games, as the native half takes them."""
    chosen = {"difficulties": names("difficulty", difficulty), "bots": names("bots", bots)}
    return {"scenario": scenario, "games": games, "seed": seed, "threads": threads, **chosen}


def names(argument: str, given: str | Iterable[str] | None) -> list[str]:
    listed = [] if given is None else [given] if isinstance(given, str) else list(given)
    if not all(isinstance(name, str) for name in listed):
        raise TypeError(
            f"`{argument}` takes only names\n  help: a function goes in policies={{name: function}} of `run`"
        )
    return listed


def plain(value: object) -> object:
    """Any sequence as a list, and NumPy's numbers as Python's, which print without the name of their type."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return [*map(plain, value)] if isinstance(value, list | tuple | range) else value


def as_dict(argument: str, given: Mapping[str, T] | None) -> dict[str, T]:
    if not isinstance(given, Mapping | None):
        raise TypeError(
            f"`{argument}` must be a dict, not {type(given).__name__}\n  help: write {argument}={{name: ...}}"
        )
    return dict(given or {})


def observation_space(batch: _native.Batch) -> spaces.Space[Any]:
    parts: dict[str, spaces.Space[Any]] = {
        "cells": spaces.Box(0, 1, batch.shape, np.uint8),
        "state": spaces.Box(np.array([-1, -1, 0, 0], np.float32), 1, dtype=np.float32),
    }
    if batch.kinds:
        parts["kinds"] = spaces.Box(0, 1, (len(batch.kinds), *batch.shape[1:]), np.uint8)
    return spaces.Dict(parts)


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(Action))


def metadata(batch: _native.Batch) -> dict[str, Any]:
    """At this frame rate, a recording runs in the game's own time."""
    return {"render_modes": list(RENDER_MODES), "render_fps": 1000 / batch.step_ms}


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"unknown render mode `{mode}`\n  help: choose from {', '.join(RENDER_MODES)}")
    return mode


def render(batch: _native.Batch, mode: str) -> list[Any]:
    return batch.texts() if mode == "ansi" else batch.images()
