"""The same moves give the same game in Python and on the command line."""

import json
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from numpy.typing import NDArray
from support import IDS, CommandLine, drifting_actions, set_flags

from mazesim import Plane

FIGURES = ["steps", "hearts", "chases"]


class Trace:
    """Rebuilds the planes, all but the chasers', from the command line's events."""

    def __init__(self, lines: str) -> None:
        self.start, *self.events = map(json.loads, lines.splitlines())
        self.end = self.events[-1]
        self.settings = self.start["settings"]
        self.player = self.start["start"]
        self.npcs = [npc["at"] for npc in self.start["npcs"]]

    def planes_before(self, tick: int) -> NDArray[np.uint8]:
        while self.events[0]["t"] < tick:
            event = self.events.pop(0)
            if event["event"] == "move":
                self.player = event["to"]
            elif event["event"] in ("wander", "chase"):
                self.npcs[event["npc"]] = event["to"]
        sides = np.reshape(self.start["sides"], (self.settings["board.height"], self.settings["board.width"]))
        planes = np.array([sides >> bit & 1 for bit in range(len(Plane))], np.uint8)
        marks = {Plane.GOAL: self.start["goals"], Plane.NPC: self.npcs, Plane.PLAYER: [self.player]}
        for plane, cells in marks.items():
            for col, row in cells:
                planes[plane, row, col] = 1
        return planes


def cut_out(planes: NDArray[np.uint8], centre: list[int], side: int) -> NDArray[np.uint8]:
    (col, row), margin = centre, (side // 2, side // 2)
    return np.pad(planes, [(0, 0), margin, margin])[:, row : row + side, col : col + side]


@pytest.mark.parametrize("view", [11, 3, "board"])
@pytest.mark.parametrize("env_id", IDS)
def test_every_observation_and_the_result_match_the_trace(
    env_id: str, view: int | str, command_line: CommandLine, tmp_path: Path
) -> None:
    settings: dict[str, Any] = {"player.step_ms": 150, "rules.time_limit_ms": 30_000}
    env = gymnasium.make(env_id, view=view, settings=settings)
    actions = drifting_actions(200)
    (script := tmp_path / "moves.txt").write_text(" ".join("URDL."[action] for action in actions))
    for seed in (0, 7, 10**15 - 1):
        flags = [f"--seed={seed}", f"--bot=script:{script}", "--trace=-", *set_flags(settings)]
        trace = Trace(command_line("replay", env.spec.kwargs["scenario"], *flags).stdout)
        seen, info = env.reset(seed=seed)
        for number, action in enumerate(actions, start=1):
            expected = trace.planes_before(150 * number)
            expected = expected if view == "board" else cut_out(expected, trace.player, view)
            assert (seen["cells"][Plane.CHASER] <= seen["cells"][Plane.NPC]).all()
            seen["cells"][Plane.CHASER] = 0
            np.testing.assert_array_equal(seen["cells"], expected)
            seen, reward, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                break
        outcome = trace.end["outcome"]
        assert (terminated, truncated) == (outcome != "timeout", outcome == "timeout")
        assert (reward, info["is_success"]) == ({"win": 1, "loss": -1}.get(outcome, 0), outcome == "win")
        assert (info["seed"], info["time_ms"]) == (seed, trace.end["t"])
        assert [info[name] for name in FIGURES] == [trace.end[name] for name in FIGURES]


@pytest.mark.parametrize("npcs", [0, 16, 17, 32, 33])
def test_the_usual_view_is_the_middle_of_a_wider_one(npcs: int) -> None:
    """It is drawn in a way of its own while there are few NPCs."""
    settings = {"npc.count": npcs, "board.obstacles": 30}
    both = [gymnasium.make_vec("mazesim/Classic-v0", 150, view=view, settings=settings) for view in (11, 13)]
    usual, wider = (envs.reset(seed=0)[0]["cells"] for envs in both)
    chasers = 0
    for actions in drifting_actions(100, 150):
        np.testing.assert_array_equal(usual, wider[..., 1:-1, 1:-1])
        chasers += usual[:, Plane.CHASER].sum()
        usual, wider = (envs.step(actions)[0]["cells"] for envs in both)
    assert (chasers > 100) == (npcs > 0)
