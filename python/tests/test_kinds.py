"""Kinds of NPC, in settings, observations, pictures and results."""

import io
import json
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pandas as pd
import pytest
from gymnasium.utils.env_checker import check_env
from support import CommandLine, drifting_actions, set_flags

import mazesim
from mazesim import Action, Plane

LEVEL = """
board.grid = '''
S.........
.###..###.
..........
.###..###.
N........G
'''
npc.kind.owl = { at = [[5, 2]], sight = 6, chase_ms = 400, periods = [200] }
npc.kind.guard = { at = [[9, 2]], patrol = [[0, 2], [9, 2]], periods = [400] }
[difficulty.easy]
[difficulty.hard]
npc.kind.ant.at = [[9, 0]]
"""
OWLS = {"npc.kind.owl.count": 4, "npc.kind.owl.sight": 5}


@pytest.fixture
def level(tmp_path: Path) -> Path:
    (path := tmp_path / "level.toml").write_text(LEVEL)
    return path


@pytest.mark.parametrize("view", [11, 3, "board"])
def test_each_kinds_plane_has_its_npcs_where_the_trace_has_them(
    level: Path, view: int | str, command_line: CommandLine, tmp_path: Path
) -> None:
    settings = {"player.hearts": 50, "npc.kind.guard.patrol": [(0, 2), (9, 2), (5, 4)]}
    env = mazesim.Env(level, difficulty="hard", view=view, settings=settings)
    assert env.kinds == ("ant", "guard", "owl")
    actions = np.random.default_rng(0).integers(len(Action), size=60)
    (script := tmp_path / "moves.txt").write_text(" ".join("URDL."[action] for action in actions))
    flags = ["--set=player.hearts=50", "--set=npc.kind.guard.patrol=[[0,2],[9,2],[5,4]]", "--trace=-"]
    trace = command_line("replay", level, "-d", "hard", f"--bot=script:{script}", *flags).stdout
    start, *events = map(json.loads, trace.splitlines())
    (seen, _), player, marks = env.reset(seed=0), start["start"], 0
    for number, action in enumerate(actions, start=1):
        while events[0]["t"] < 150 * number:
            if (event := events.pop(0))["event"] == "move":
                player = event["to"]
            elif "to" in event:
                start["npcs"][event["npc"]]["at"] = event["to"]
        expected = np.zeros((3, 5, 10), np.uint8)
        for npc in start["npcs"][1:]:
            expected[env.kinds.index(npc["kind"]), npc["at"][1], npc["at"][0]] = 1
        if view != "board":
            padded = np.pad(expected, [(0, 0), (view // 2,) * 2, (view // 2,) * 2])
            expected = padded[:, player[1] : player[1] + view, player[0] : player[0] + view]
        np.testing.assert_array_equal(seen["kinds"], expected)
        assert (seen["kinds"] <= seen["cells"][Plane.NPC]).all()
        marks += expected.sum()
        seen, *_ = env.step(action)
    assert marks > 10


def test_only_a_scenario_with_kinds_has_their_planes(level: Path) -> None:
    plain = mazesim.Env()
    assert list(plain.observation_space) == list(plain.reset()[0]) == ["cells", "state"]
    assert plain.kinds == ()
    check_env(gymnasium.make("mazesim/Classic-v0", scenario=level).unwrapped, skip_render_check=True)
    envs = mazesim.VectorEnv(70, settings=OWLS, view="board", autoreset_mode="SameStep")
    seen, _ = envs.reset(seed=0)
    assert set(seen["kinds"].sum(axis=(1, 2, 3))) == {4}
    assert all(envs.step(actions)[0] in envs.observation_space for actions in drifting_actions(80, 70))


def test_a_curriculum_keeps_the_planes(level: Path) -> None:
    env = mazesim.Env(level, view="board")
    assert env.reset()[0]["kinds"].sum(axis=(1, 2)).tolist() == [0, 1, 1]
    assert env.reset(options={"difficulty": "hard"})[0]["kinds"].sum(axis=(1, 2)).tolist() == [1, 1, 1]
    with pytest.raises(ValueError, match="would change the kinds"):
        env.reset(options={"settings": {"npc.kind.bat.count": 1}})


def test_pictures_tell_kinds_apart(level: Path) -> None:
    env = mazesim.Env(level, render_mode="ansi")
    env.reset(seed=0)
    assert env.render().endswith("g guard, O owl\n")
    env.step(Action.WAIT)
    assert "O!" in env.render().splitlines()[3]
    env = mazesim.Env(level, render_mode="rgb_array", settings={"npc.periods": [900]})
    env.reset(seed=0)
    image = env.render()
    cells = [image[24 * row :, 24 * col :][:24, :24] for col, row in [(0, 4), (9, 2), (5, 2)]]
    assert len({cell[12, 12].tobytes() for cell in cells}) == 3
    assert len({(cell == cell[12, 12]).tobytes() for cell in cells}) == 3


def test_results_are_the_commands(level: Path, command_line: CommandLine) -> None:
    def printed(*arguments: object) -> pd.DataFrame:
        return pd.read_csv(io.StringIO(command_line(*arguments, "-b", "astar", "-n", 100).stdout))

    games = pd.DataFrame(mazesim.run(settings=OWLS, games=100))
    pd.testing.assert_frame_equal(games, printed("run", *set_flags(OWLS), "--csv=-")[games.columns])
    patrols = [[(0, 2), (9, 2)], [(0, 4), (8, 4)]]
    grid = mazesim.sweep(level, vary={"npc.kind.guard.patrol": patrols}, bots="astar", games=100)
    expected = printed(
        "sweep", level, "--vary=npc.kind.guard.patrol=[[0,2],[9,2]],[[0,4],[8,4]]", "--summary=-"
    )
    assert grid["win_rate"] == expected["win_rate"].tolist()
    explained = mazesim.explain(level, bot="astar", games=100)
    assert explained["kind"] == [None, "guard", "owl"]
    assert explained["hit_share"] == pytest.approx(
        printed("explain", level, "--summary=-")["hit_share"], abs=1e-6
    )
    with pytest.raises(ValueError, match=r"npc\.kind\.owl\.sight"):
        mazesim.Env(level, settings={"npc.kind.owl.sigth": 3})


def test_a_policy_sees_the_kinds(level: Path) -> None:
    shapes = set()

    def waits(seen: mazesim.Observation) -> list[int]:
        shapes.add(seen["kinds"].shape[1:])
        return [Action.WAIT] * len(seen["kinds"])

    mazesim.run(level, policies={"waits": waits}, games=5)
    assert shapes == {(3, 11, 11)}


def test_settings_may_describe_a_kind_that_the_varied_key_adds() -> None:
    shared: dict[str, Any] = {"settings": {"npc.kind.cat.sight": 6}, "difficulty": "easy", "games": 400}
    grid = mazesim.sweep(vary={"npc.kind.cat.count": [0, 8]}, bots="astar", **shared)
    assert grid["win_rate"][0] > grid["win_rate"][1] + 0.1
    sides = mazesim.compare(change={"npc.kind.cat.count": 8}, bots="astar", **shared)
    assert sides["win_rate"] == grid["win_rate"]
    with pytest.raises(ValueError, match="cat"):
        mazesim.sweep(vary={"npc.count": [0, 8]}, bots="astar", **shared)
