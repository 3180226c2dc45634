"""Options, Gymnasium's own ways of seeding, and games that a wrapper cuts short."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from support import EMPTY_ROOM

import mazesim
from mazesim import Action

Make = Callable[..., Any]
both = pytest.mark.parametrize("make", [mazesim.Env, lambda **more: mazesim.VectorEnv(3, **more)])


def test_a_game_that_is_cut_short_is_no_success() -> None:
    env = gymnasium.make("mazesim/Classic-v0", settings=EMPTY_ROOM, max_episode_steps=3)
    endings = []
    for moves in ([Action.WAIT] * 3, [Action.RIGHT, Action.RIGHT, Action.DOWN]):
        env.reset()
        endings.append([env.step(move) for move in moves][-1][4]["is_success"])
    assert endings == [False, True]


@both
def test_options_change_the_rules_until_they_are_given_again_and_keep_the_seeds(make: Make) -> None:
    own = {"board.obstacles": 20}
    env = make(view="board", settings=own)
    env.reset(seed=5)
    for turn, (options, difficulty, settings) in enumerate(
        [
            ({"difficulty": "hard"}, "hard", {}),
            ({"settings": {"npc.count": 2}}, "hard", {"npc.count": 2}),
            (None, "hard", {"npc.count": 2}),
            ({"difficulty": "normal"}, "normal", {"npc.count": 2}),
            ({"settings": {}}, "normal", {}),
        ]
    ):
        fresh = make(view="board", difficulty=difficulty, settings=own | settings)
        fresh.reset(seed=5)
        expected = [fresh.reset() for _ in range(turn + 1)][-1]
        assert data_equivalence(env.reset(options=options), expected, exact=True)


@both
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dificulty": "hard"}, "unknown option `dificulty`"),
        ({"difficulty": "hrad"}, "did you mean `hard`"),
        ({"settings": {"board.width": 40}}, "the shape of `cells`"),
    ],
)
def test_bad_options_are_refused_and_change_nothing(make: Make, options: dict, message: str) -> None:
    env, twin = make(view="board"), make(view="board")
    env.reset(seed=1)
    twin.reset(seed=1)
    with pytest.raises(ValueError, match=message):
        env.reset(options=options)
    assert data_equivalence(env.reset(), twin.reset(), exact=True)


def test_the_rules_cannot_change_under_a_mask() -> None:
    envs = mazesim.VectorEnv(2)
    envs.reset()
    with pytest.raises(ValueError, match="only some of the games"):
        envs.reset(options={"difficulty": "hard", "reset_mask": np.array([True, False])})


@both
def test_np_random_seed_plays_unseeded_games_again(make: Make) -> None:
    env = make()
    games = [env.reset(), env.reset()]
    assert data_equivalence([env.reset(seed=env.np_random_seed), env.reset()], games, exact=True)


@both
def test_an_assigned_generator_decides_the_next_games(make: Make) -> None:
    env = make()

    def games(seed: int) -> list[list[int]]:
        env.np_random = np.random.default_rng(seed)
        return [np.ravel(env.reset()[1]["seed"]).tolist() for _ in range(3)]

    env.reset(seed=0)
    assert games(1) == games(1) != games(2)
