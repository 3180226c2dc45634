"""One game at a time, as a Gymnasium environment."""

from os import PathLike
from typing import Any, SupportsIndex

import gymnasium
import numpy as np

from . import _shared
from ._games import Games, Recipe, checked_options
from ._types import Observation, Reward, Settings, View


class Env(Games, gymnasium.Env[Observation, SupportsIndex]):
    """A scenario's games. `reset(seed=n)` begins the command line's game n.

    Args:
        scenario: A bundled scenario's name, a scenario file or a level file.
        difficulty: One of its difficulties; by default the first.
        settings: Overrides, such as `{"npc.count": 20}`.
        view: The odd side of the square seen around the player, or `"board"`.
        reward: Prices in place of the default ones.
        render_mode: `"ansi"` or `"rgb_array"`.
    """

    metadata = {"render_modes": _shared.RENDER_MODES}  # noqa: RUF012 (Gymnasium reads it from the class)

    def __init__(
        self,
        scenario: str | PathLike[str] = "classic",
        *,
        difficulty: str | None = None,
        settings: Settings | None = None,
        view: View = 11,
        reward: Reward | None = None,
        render_mode: str | None = None,
    ) -> None:
        overrides, prices = _shared.as_dict("settings", settings), _shared.as_dict("reward", reward)
        self._prepare(Recipe(scenario, difficulty, overrides, 1, view, prices))
        self.render_mode = _shared.checked_render_mode(render_mode)
        self.metadata = _shared.metadata(self._batch)
        self.observation_space = _shared.observation_space(self._batch)
        self.action_space = _shared.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins the game of `seed`, or else the next of the games that follow from the last seed.

        `options` may hold a `difficulty` and further `settings`, which last until they are given again.
        """
        arrays, info = self._begin(None if seed is None else [seed], checked_options(options))
        info = _only_info(info)
        super().reset(seed=None if seed is None else info["seed"])
        return _only_observation(arrays), info

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays one action. A win or a loss terminates the game, and the time limit truncates it."""
        actions = np.asarray(action)
        if actions.ndim > 0:
            raise ValueError(f"the action has the shape {actions.shape}\n  help: give one number from 0 to 4")
        arrays, reward, terminated, truncated, info = self._batch.step(actions[np.newaxis], False)
        # A wrapper may cut the game at any step, and a logger that finds no `is_success` leaves it uncounted.
        info = _only_info(info) or {"is_success": False}
        return _only_observation(arrays), reward.item(), terminated.item(), truncated.item(), info

    def render(self) -> Any:  # noqa: ANN401 (the type follows from the render mode)
        """The game as text or as an image, by the render mode."""
        return _shared.render(self._batch, self.render_mode)[0] if self.render_mode else None


def _only_observation(arrays: Observation) -> Observation:
    return {name: array[0] for name, array in arrays.items()}


def _only_info(info: dict[str, Any]) -> dict[str, Any]:
    return {key: values.item() for key, values in info.items() if not key.startswith("_")}
