import copy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from support import EMPTY_ROOM, IDS, SHORT_GAMES, drifting_actions

import mazesim
from mazesim import Action, Plane

# Its one NPC stands by the start, and thinks at 100 ms.
AMBUSH = {
    "board.grid": "SN..G\n.....",
    "npc.count": 1,
    "npc.sight": 2,
    "npc.periods": [100],
    "npc.chase_ms": 10,
    "player.hearts": 2,
    "player.invincible_ms": 400,
    "player.step_ms": 150,
}


@pytest.mark.parametrize("view", [11, "board"])
@pytest.mark.parametrize("env_id", IDS)
def test_check_env_passes_with_no_warning(env_id: str, view: int | str) -> None:
    # Warnings are errors in this suite.
    check_env(gymnasium.make(env_id, view=view).unwrapped)


def test_the_bundled_scenarios_are_registered() -> None:
    assert {"mazesim/Classic-v0", "mazesim/Browser-v0", "mazesim/Maze-v0"} <= set(IDS)


def test_a_scenario_file_is_played_at_its_first_difficulty_unless_told(tmp_path: Path) -> None:
    (file := tmp_path / "my.toml").write_text(
        "[difficulty.a]\nboard.width = 20\n[difficulty.b]\nboard.width = 40"
    )
    for difficulty, width in [(None, 20), ("b", 40)]:
        env = gymnasium.make("mazesim/Classic-v0", scenario=file, difficulty=difficulty, view="board")
        assert env.reset()[0]["cells"].shape == (8, 15, width)


@pytest.mark.parametrize("start", [(1, 1), [np.int64(1), 1], tuple(np.ones(2, int)), np.ones(2, int)])
def test_settings_take_python_and_numpy_values(start: object) -> None:
    settings = EMPTY_ROOM | {"board.start": start, "npc.leash": None, "player.hearts": np.int32(2)}
    cells = mazesim.Env(settings=settings, view="board").reset()[0]["cells"]
    assert np.argwhere(cells[Plane.PLAYER]).tolist() == [[1, 1]]


def test_the_reward_adds_up_its_prices() -> None:
    env = mazesim.Env(settings=EMPTY_ROOM, reward={"win": 100, "progress": 10, "action": -1})
    env.reset()
    moves = [Action.RIGHT, Action.LEFT, Action.UP, Action.RIGHT, Action.RIGHT, Action.DOWN]
    assert [env.step(move)[1] for move in moves] == [9, -11, -1, 9, 9, 109]


def test_the_state_shows_the_goal_the_hearts_and_the_safety() -> None:
    env = mazesim.Env(settings=AMBUSH, reward={"heart_lost": -10})
    # The hit at 110 ms leaves 360 of 400 ms at the first action.
    np.testing.assert_allclose(env.reset()[0]["state"], [4 / 5, 0, 1 / 2, 360 / 400])
    seen, reward, *_ = env.step(Action.DOWN)
    np.testing.assert_allclose(seen["state"], [4 / 5, -1 / 5, 1 / 2, 210 / 400])
    assert reward == -10


@pytest.mark.parametrize(("period", "chasers"), [(100, [[0, 1]]), (1000, [])])
def test_an_npc_is_a_chaser_once_it_has_seen_the_player(period: int, chasers: list[list[int]]) -> None:
    env = mazesim.Env(settings=AMBUSH | {"npc.chase_ms": 500, "npc.periods": [period]}, view="board")
    assert np.argwhere(env.reset()[0]["cells"][Plane.CHASER]).tolist() == chasers


@pytest.mark.parametrize(
    ("settings", "ending"),
    [({"rules.time_limit_ms": 1}, (0, False, True)), (AMBUSH | {"player.hearts": 1}, (-1, True, False))],
)
def test_a_game_that_is_over_at_its_start_ends_with_the_first_step(settings: dict, ending: tuple) -> None:
    env = mazesim.Env(settings=settings)
    assert env.reset(seed=0)[0] in env.observation_space
    assert env.step(Action.WAIT)[1:4] == ending


def test_later_games_follow_from_the_seed_and_tell_theirs() -> None:
    env = mazesim.Env(view="board")

    def games(seed: int) -> list[int]:
        return [env.reset(seed=seed)[1]["seed"]] + [env.reset()[1]["seed"] for _ in range(20)]

    assert games(1) == games(1)
    assert len({*games(1), *games(2)}) == 42
    seen, info = env.reset()
    assert data_equivalence(env.reset(seed=info["seed"]), (seen, info), exact=True)


def test_environments_with_no_seed_play_different_games() -> None:
    assert mazesim.Env().reset()[1]["seed"] != mazesim.Env().reset()[1]["seed"]


def test_a_deep_copy_goes_on_from_the_same_place_by_itself() -> None:
    env = mazesim.Env(settings=SHORT_GAMES | {"player.hearts": 99})
    env.reset(seed=3)
    env.step(Action.DOWN)
    twin, actions = copy.deepcopy(env), drifting_actions(5)
    assert data_equivalence([*map(twin.step, actions)], [*map(env.step, actions)], exact=True)


def test_text_shows_the_board_the_npcs_and_the_hearts() -> None:
    env = mazesim.Env(settings=AMBUSH | {"npc.chase_ms": 500}, render_mode="ansi")
    env.reset()
    env.step(Action.DOWN)
    lines = ["┌──────────┐", "│S ! · · G │", "│@ · · · · │", "└──────────┘", "hearts 2/2, 300 ms"]
    assert env.render().splitlines() == lines


def test_images_follow_the_game_and_keep_their_size() -> None:
    env = mazesim.Env(settings=EMPTY_ROOM, render_mode="rgb_array")
    env.reset()
    frames = [env.render()]
    for move in (Action.RIGHT, Action.LEFT):
        env.step(move)
        frames.append(env.render())
    assert (frames[0] != frames[1]).any()
    np.testing.assert_array_equal(frames[0], frames[2])
