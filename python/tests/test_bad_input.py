import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from support import CommandLine, right_or_down

import mazesim

NO_ROOM = {"board.width": 3, "board.height": 3, "board.obstacles": 0, "npc.count": 5}


@pytest.mark.parametrize(
    ("arguments", "flags", "kind"),
    [
        ({"scenario": "clasic"}, ["clasic"], ValueError),
        ({"scenario": "missing.toml"}, ["missing.toml"], FileNotFoundError),
        ({"difficulty": "herd"}, ["--difficulty=herd"], ValueError),
        ({"settings": {"npc.cuont": 3}}, ["--set=npc.cuont=3"], ValueError),
        ({"settings": {"player.hearts": 2.5}}, ["--set=player.hearts=2.5"], ValueError),
        ({"settings": {"board.goal": (99, 0)}}, ["--set=board.goal=[99,0]"], ValueError),
        ({"settings": NO_ROOM}, [f"--set={key}={value}" for key, value in NO_ROOM.items()], ValueError),
    ],
)
def test_errors_have_the_command_lines_message(
    arguments: dict, flags: list[str], kind: type[Exception], command_line: CommandLine
) -> None:
    message = command_line("run", *flags, status=2).stderr.removeprefix("error: ").strip()
    for attempt in (
        lambda: mazesim.Env(**arguments).reset(seed=0),
        lambda: mazesim.VectorEnv(2, **arguments).reset(seed=0),
        lambda: mazesim.run(**arguments),
        lambda: mazesim.run(**arguments, policies={"mine": right_or_down}),
    ):
        with pytest.raises(kind, match=f"^{re.escape(message)}$"):
            attempt()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"num_envs": 0}, "`num_envs` cannot be `0`"),
        ({"num_envs": 2**70}, "`num_envs` cannot be"),
        ({"num_envs": 1000, "settings": {"board.width": 9000, "board.height": 9000}}, "lower `num_envs` to"),
        ({"view": 10}, "`view` cannot be `10`"),
        ({"view": "all"}, 'or "board"'),
        ({"reward": {"wim": 1}}, "did you mean `win`"),
        ({"reward": {"win": float("nan")}}, "must be a finite number"),
        ({"render_mode": "text"}, "choose from ansi, rgb_array"),
        ({"autoreset_mode": "never"}, "not a valid AutoresetMode"),
        ({"max_episode_steps": 0}, "`max_episode_steps` cannot be `0`"),
    ],
)
def test_a_wrong_argument_of_an_environment_is_named(arguments: dict, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        mazesim.VectorEnv(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": -1}, "`games` cannot be `-1`"),
        ({"games": 10**12}, "more than the limit"),
        ({"seed": 10**15 - 5}, "the last seed would be"),
        ({"threads": 0}, "`threads` cannot be `0`"),
        ({"batch_size": 0}, "`batch_size` cannot be `0`"),
        ({"bots": "astra"}, "did you mean `astar`"),
        ({"bots": [right_or_down]}, "a function goes in policies"),
        ({"policies": right_or_down}, "must map names to functions"),
        ({"bots": "astar", "policies": {"astar": right_or_down}}, "both named `astar`"),
        ({"policies": {"mine": lambda _: [1]}}, r"the shape \(1,\), not \(1024,\)"),
    ],
)
def test_a_wrong_argument_of_run_is_named(arguments: dict, message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        mazesim.run(**arguments)


@pytest.mark.parametrize("arguments", [{"settings": ["npc.count=3"]}, {"reward": 0}, {"reward": abs}])
def test_settings_and_prices_come_in_a_dict(arguments: dict) -> None:
    for make in (mazesim.Env, mazesim.VectorEnv):
        with pytest.raises(TypeError, match="must be a dict"):
            make(**arguments)


def test_a_bots_name_starts_no_program(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="exec"):
        mazesim.run(bots=f"exec:touch {tmp_path}/started", games=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("action", [5, -1, 2**40, 2**70, 1.0, True, "up", None, [1], np.ones((2, 2), int)])
def test_a_wrong_action_is_refused(action: Any) -> None:  # noqa: ANN401
    env = mazesim.Env()
    env.reset(seed=0)
    with pytest.raises((ValueError, TypeError), match=r"action.*\n  help: "):
        env.step(action)


def test_refused_calls_leave_the_games_as_they_were() -> None:
    envs, untouched = mazesim.VectorEnv(2), mazesim.VectorEnv(2)
    envs.reset(seed=0)
    untouched.reset(seed=0)
    for actions in ([1, 5], [1], [1, 1, 1], [[1], [1]], 1, [0.5, 1]):
        with pytest.raises((ValueError, TypeError), match="action"):
            envs.step(actions)
    for seed in (-1, 1.5, 10**15 - 1, [1], [1, 2**64]):
        with pytest.raises(ValueError, match="seed"):
            envs.reset(seed=seed)
    for mask in ([True], [0, 1]):
        with pytest.raises(ValueError, match="reset_mask"):
            envs.reset(options={"reset_mask": mask})
    assert data_equivalence(envs.step([1, 2]), untouched.step([1, 2]), exact=True)


def test_a_step_needs_a_running_game() -> None:
    env = mazesim.Env(settings={"rules.time_limit_ms": 1}, render_mode="ansi")
    partial_reset = {"reset_mask": np.array([True, False])}
    for too_early in (
        lambda: env.step(0),
        env.render,
        lambda: mazesim.VectorEnv(2).reset(options=partial_reset),
    ):
        with pytest.raises(ResetNeeded, match="no games are running"):
            too_early()
    env.reset()
    env.step(0)
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step(0)


ENDLESS = {"npc.count": 5, "npc.sight": 0, "npc.leash": 0, "rules.time_limit_ms": 10**14}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "call",
    [
        f"run(bots='idle', settings={ENDLESS})",
        f"run(policies={{'wait': lambda seen: [4] * len(seen['state'])}}, settings={ENDLESS})",
        f"sweep(bots='idle', vary={{'player.hearts': [8, 9]}}, settings={ENDLESS})",
        f"compare(bots='idle', change={{'player.hearts': 9}}, settings={ENDLESS})",
        f"tune(bot='idle', vary='player.hearts', settings={ENDLESS})",
        f"bench(bots='idle', settings={ENDLESS})",
    ],
    ids=["bots", "policies", "sweep", "compare", "tune", "bench"],
)
def test_ctrl_c_interrupts_a_long_call(call: str) -> None:
    program = f"""
import mazesim, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
print(flush=True)
mazesim.{call}
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as child:
        try:
            child.stdout.readline()
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()


def test_an_interrupted_batch_breaks_off_and_asks_for_a_reset() -> None:
    envs = mazesim.VectorEnv(200, "maze", settings={"board.width": 2000, "board.height": 2000})
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            envs.reset()
    finally:
        signal.signal(signal.SIGINT, handler)
    with pytest.raises(ResetNeeded):
        envs.step([0] * 200)
