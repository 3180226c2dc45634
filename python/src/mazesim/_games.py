"""What `reset` does in the single environment and in the vector environment."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from gymnasium.utils import seeding

from . import _native, _shared
from ._types import Observation, Path, Settings, View

OPTIONS = ("difficulty", "settings")
# Gymnasium's `np_random_seed` for a generator that was assigned.
ASSIGNED = -1


@dataclass(frozen=True)
class Recipe:
    """An environment's arguments."""

    scenario: Path
    difficulty: str | None
    settings: dict[str, Any]
    count: int
    view: View
    reward: dict[str, Any]
    max_episode_steps: int | None = None

    def batch(self, more_settings: Settings | None = None) -> _native.Batch:
        loaded = _shared.load(self.scenario, self.settings | _shared.as_dict("settings", more_settings))
        return _native.Batch(
            loaded, self.difficulty, self.count, self.view, self.reward, self.max_episode_steps
        )


class Games:
    """An environment's batch of games, which the options of `reset` can replace."""

    _np_random: np.random.Generator | None
    _np_random_seed: int | None

    def _prepare(self, recipe: Recipe) -> None:
        self._recipe, self._batch = recipe, recipe.batch()
        self._more_settings: Settings | None = None
        self._was_reset = False

    @property
    def kinds(self) -> tuple[str, ...]:
        """The names of the kinds of NPC, in the order of the planes of an observation's `kinds`."""
        return tuple(self._batch.kinds)

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Assign one, and resets with no seed draw their games from it."""
        if self._np_random is None:
            # Gymnasium would draw 128 bits, which are no game's seed.
            seed = secrets.randbelow(self._batch.seed_limit)
            self._np_random, self._np_random_seed = seeding.np_random(seed)
        return self._np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, ASSIGNED

    @property
    def np_random_seed(self) -> int:
        """The seed that plays these games again, or -1 if `np_random` was assigned."""
        _ = self.np_random
        return ASSIGNED if self._np_random_seed is None else self._np_random_seed

    def _begin(
        self, seed: object, options: Mapping[str, Any], mask: list[bool] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins new games. Options that are refused change nothing."""
        recipe = replace(self._recipe, difficulty=options.get("difficulty", self._recipe.difficulty))
        more_settings, batch = options.get("settings", self._more_settings), self._batch
        if any(name in options for name in OPTIONS):
            batch = self._successor(recipe, more_settings, mask)
        if seed is None and self.np_random_seed == ASSIGNED:
            seed = self.np_random.integers(batch.seed_limit)
        elif seed is None and not self._was_reset:
            seed = self.np_random_seed
        begun = batch.reset(seed, mask, self)
        self._recipe, self._batch, self._was_reset = recipe, batch, True
        self._more_settings = _shared.as_dict("settings", more_settings)
        return begun

    def _successor(self, recipe: Recipe, settings: Settings | None, mask: list[bool] | None) -> _native.Batch:
        if mask is not None and not all(mask):
            raise ValueError(
                "the rules cannot change for only some of the games\n  help: leave out `reset_mask`"
            )
        batch = recipe.batch(settings)
        if batch.shape != self._batch.shape:
            raise ValueError(
                f"these options would change the shape of `cells` from {self._batch.shape} to {batch.shape}\n"
                "  help: keep the board's size, or give `view` a number"
            )
        if batch.kinds != self._batch.kinds:
            raise ValueError(
                f"these options would change the kinds of NPC from {self._batch.kinds} to {batch.kinds}\n"
                "  help: declare every kind in the scenario file; it may have a count of 0"
            )
        batch.follow(self._batch)
        return batch


def checked_options(options: Mapping[str, Any] | None, *own: str) -> dict[str, Any]:
    given, known = _shared.as_dict("options", options), (*OPTIONS, *own)
    for name in given:
        if name not in known:
            raise ValueError(f"unknown option `{name}`\n  help: choose from {', '.join(known)}")
    return given
