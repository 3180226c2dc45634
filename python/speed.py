"""Steps a second from Python on one thread, beside EnvPool and PufferLib where they are installed.

    pip install ./python envpool
    python python/speed.py

Each takes turns with the others, so that all meet the same machine. Actions are drawn beforehand, and games
that end are replaced within the timing.
"""

import contextlib
import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import gymnasium
import numpy as np

import mazesim

ROUNDS = 7
SECONDS_A_TURN = 0.3
# The default settings, spelled out so that the figures do not move with the difficulty table.
SETTINGS = {"board.obstacles": 100, "npc.count": 15, "npc.move_ms": 500, "npc.chase_ms": 200, "npc.sight": 2}
UNIFORM = [0.2] * 5
# A player that crosses the board meets more NPCs and needs more new boards than one that mills about.
TOWARD_GOAL = [0.1, 0.45, 0.3, 0.1, 0.05]


@dataclass
class Contender:
    name: str
    envs: int
    step: Callable[[Any], object]
    action_odds: Sequence[float]
    action_type: type = np.int64
    rates: list[float] = field(default_factory=list)

    def take_turn(self) -> None:
        random = np.random.default_rng(len(self.rates))
        drawn = random.choice(len(self.action_odds), (1024, self.envs), p=self.action_odds)
        began = time.perf_counter()
        for calls, actions in enumerate(itertools.cycle(drawn.astype(self.action_type)), start=1):
            self.step(actions)
            if (took := time.perf_counter() - began) > SECONDS_A_TURN:
                self.rates.append(calls * self.envs / took)
                return


def ours(name: str, envs: int, action_odds: Sequence[float]) -> Contender:
    env = gymnasium.make_vec("mazesim/Classic-v0", envs, settings=SETTINGS)
    assert isinstance(env, mazesim.VectorEnv)
    env.reset(seed=0)
    return Contender(f"mazesim, 11×11 view, {name}", envs, env.step, action_odds)


def envpool_minigrid() -> Contender:
    import envpool

    task = "MiniGrid-Dynamic-Obstacles-16x16-v0"
    env = envpool.make_gymnasium(task, num_envs=256, num_threads=1)
    env.reset()
    return Contender(f"EnvPool {envpool.__version__}, {task}", 256, env.step, [1 / 3] * 3, np.int32)


def pufferlib_pacman() -> Contender:
    # Importing PufferLib leaves a link in the working directory.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        import pufferlib
        from pufferlib.ocean.pacman.pacman import Pacman

    env = Pacman(num_envs=1024)
    env.reset(seed=0)
    return Contender(f"PufferLib {pufferlib.__version__}, pacman", 1024, env.step, [1 / 4] * 4, np.int32)


def main() -> None:
    own = [ours("random moves", envs, UNIFORM) for envs in (256, 1024)]
    own.append(ours("moves toward the goal", 256, TOWARD_GOAL))
    peers = []
    for make in (envpool_minigrid, pufferlib_pacman):
        try:
            peers.append(make())
        except ImportError as missing:
            print(f"Left out {make.__name__}: {missing}", file=sys.stderr)

    for _ in range(ROUNDS):
        for contender in own + peers:
            contender.take_turn()

    for contender in own + peers:
        rate = statistics.median(contender.rates)
        ratios = [f"{rate / statistics.median(peer.rates):5.1f}× {peer.name.split()[0]}" for peer in peers]
        line = f"{contender.name:52} {contender.envs:5,} envs {rate:11,.0f} steps/s"
        print(line, *(ratios if contender in own else []), sep="  ")


if __name__ == "__main__":
    main()
