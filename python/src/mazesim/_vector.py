"""Many games that step together in Rust, as a Gymnasium vector environment."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _shared
from ._games import Games, Recipe, checked_options
from ._types import Observation, Reward, Settings, Step, View


class VectorEnv(Games, gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """What `gymnasium.make_vec` returns. It takes the arguments of `Env`, and these.

    Args:
        num_envs: The number of games at once.
        autoreset_mode: When a finished game makes way for the next; by default at the next step.
        max_episode_steps: Lowers the time limit, so that a game is truncated after this many actions.
    """

    def __init__(
        self,
        num_envs: int = 1,
        scenario: str | PathLike[str] = "classic",
        *,
        difficulty: str | None = None,
        settings: Settings | None = None,
        view: View = 11,
        reward: Reward | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        overrides, prices = _shared.as_dict("settings", settings), _shared.as_dict("reward", reward)
        self._prepare(Recipe(scenario, difficulty, overrides, num_envs, view, prices, max_episode_steps))
        self.num_envs = self._batch.count
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.render_mode = _shared.checked_render_mode(render_mode)
        self.metadata = _shared.metadata(self._batch) | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = _shared.observation_space(self._batch)
        self.single_action_space = _shared.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins the games `seed`, `seed + 1` and so on, or those of a list of seeds.

        `options` are those of `Env.reset`, or `reset_mask`: where that is false, a game goes on.
        """
        options = checked_options(options, "reset_mask")
        mask = options.get("reset_mask")
        if mask is not None:
            mask = np.asarray(mask)
            if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
                raise ValueError(
                    f"`reset_mask` has the shape {mask.shape} and the type {mask.dtype}\n"
                    f"  help: give {self.num_envs} booleans"
                )
        seeds = _shared.plain(seed)
        begun = self._begin(seeds, options, None if mask is None else mask.tolist())
        if isinstance(seeds, int):
            super().reset(seed=seeds)
        return begun

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game."""
        step = self._batch.step(actions, self.autoreset_mode is AutoresetMode.NEXT_STEP)
        return self._replace_finished(step) if self.autoreset_mode is AutoresetMode.SAME_STEP else step

    def render(self) -> tuple[Any, ...] | None:
        """Each game as text or as an image, by the render mode."""
        return tuple(_shared.render(self._batch, self.render_mode)) if self.render_mode else None

    def _replace_finished(self, step: Step) -> Step:
        last_seen, rewards, terminated, truncated, last_info = step
        if not last_info:
            return step
        ended = terminated | truncated
        final = np.full(self.num_envs, None, dtype=object)
        for index in np.flatnonzero(ended):
            final[index] = {key: array[index].copy() for key, array in last_seen.items()}
        observations, info = self._batch.reset(None, ended.tolist(), self)
        info |= {"final_obs": final, "_final_obs": ended, "final_info": last_info, "_final_info": ended}
        return observations, rewards, terminated, truncated, info
