import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import EMPTY_ROOM, SHORT_GAMES, CommandLine, right_or_down, set_flags

import mazesim
from mazesim import Action


@pytest.mark.parametrize("settings", [{}, SHORT_GAMES, {"board.grid": "S.#G\n....", "npc.count": 0}])
def test_the_columns_equal_the_command_lines_csv(settings: dict, command_line: CommandLine) -> None:
    flags = ["--bot=random", "--bot=astar", "--games=50", "--seed=90", "--csv=-", *set_flags(settings)]
    expected = pd.read_csv(io.StringIO(command_line("run", "classic", *flags).stdout)).drop(
        columns="settings_hash"
    )
    columns = mazesim.run(bots=["random", "astar", "Random"], games=50, seed=90, settings=settings, threads=2)
    assert len(columns) == 14
    pd.testing.assert_frame_equal(pd.DataFrame(columns), expected.iloc[:, :14])


def test_difficulties_come_in_the_scenarios_order_and_astar_is_the_default() -> None:
    columns = mazesim.run(difficulty=["hard", "easy"], games=1)
    assert (columns["difficulty"].tolist(), columns["bot"].tolist()) == (["easy", "hard"], ["astar"] * 2)


@pytest.mark.parametrize("settings", [SHORT_GAMES, SHORT_GAMES | {"player.step_ms": 900, "npc.sight": 9}])
def test_a_policy_plays_the_same_games_as_a_bot_with_its_moves(settings: dict, tmp_path: Path) -> None:
    (script := tmp_path / "right.txt").write_text("R99")
    policies = {"right": lambda seen: np.full(len(seen["cells"]), Action.RIGHT)}
    columns = mazesim.run(
        bots=f"script:{script}", policies=policies, settings=settings, games=200, batch_size=7
    )
    bot, policy = (rows.drop(columns="bot").to_numpy() for _, rows in pd.DataFrame(columns).groupby("bot"))
    np.testing.assert_array_equal(bot, policy)


@pytest.mark.parametrize("batch_size", [1, 7, 1000])
@pytest.mark.parametrize("step_ms", [150, 800])
def test_a_policy_sees_what_the_environment_shows(batch_size: int, step_ms: int) -> None:
    # At 800 ms, some games are lost before their first action.
    settings = SHORT_GAMES | {"player.step_ms": step_ms, "npc.sight": 9, "player.hearts": 1}
    policies = {"mine": right_or_down}
    columns = mazesim.run(
        difficulty="easy", policies=policies, settings=settings, games=60, batch_size=batch_size
    )
    assert (columns["time_ms"].min() < step_ms) == (step_ms == 800)
    assert columns["time_ms"].max() > step_ms
    envs = mazesim.VectorEnv(1, difficulty="easy", settings=settings)
    for seed in range(60):
        seen, info = envs.reset(seed=seed)
        while "steps" not in info:
            seen, *_, info = envs.step(right_or_down(seen))
        for name in ("seed", "time_ms", "steps", "bumps"):
            assert columns[name][seed] == info[name][0]


def test_a_policy_is_not_asked_about_games_that_are_over() -> None:
    policies = {"mine": lambda _: pytest.fail("there is nothing to decide")}
    columns = mazesim.run(policies=policies, settings={"rules.time_limit_ms": 1}, games=9, batch_size=2)
    assert set(columns["outcome"]) == {"timeout"}


def test_a_policys_exception_reaches_the_caller() -> None:
    with pytest.raises(ZeroDivisionError):
        mazesim.run(policies={"mine": lambda _: 1 / 0}, settings=EMPTY_ROOM, games=1)
