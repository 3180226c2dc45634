"""Fits 5 players with 15 games each, and judges its predictions for settings that they did not play.

    python benches/fitting.py target/release/mazesim

It prints Markdown, and exits with 1 if the fit falls short of its standards.
"""

import argparse
import csv
import json
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

PLAYERS, GAMES_A_DIFFICULTY = 5, 5
MOST_ERROR, LEAST_COVERAGE = 0.07, 0.85
# Far from the playtests' seeds.
JUDGE_SEED = 10**12
JUDGE_GAMES = 2500
# Low enough that the game holds back none of these players' keys.
STEP_MS = 100

PLAYED = {
    "easy": "board.obstacles=80 npc.count=9",
    "normal": "npc.count=16 npc.move_ms=450 npc.chase_ms=190",
    "hard": "board.obstacles=120 npc.count=22 npc.move_ms=400 npc.chase_ms=180",
}
UNPLAYED = {
    "far-sighted": "npc.count=10 npc.sight=4 npc.chase_ms=240",
    "crowded": "npc.count=34 npc.move_ms=700 npc.chase_ms=280",
    "quick": "npc.count=12 npc.move_ms=250 npc.chase_ms=140",
    "large": "board.width=40 board.height=20 board.obstacles=170 npc.count=20 player.hearts=2",
}
# Each trait's bundled value, the spread of a group's median around that, and the spread within a group.
TRAITS = {
    "pace_ms": (174, 0.2, 0.16),
    "turn_ms": (66, 0.4, 0.65),
    "first_pause_ms": (840, 0.4, 0.45),
    "overshoot_percent": (14, 0.4, 0.45),
    "reaction_ms": (300, 0.25, 0.2),
    "attention_cells": (4, 0.2, 0.2),
    "caution_steps": (50, 0.5, 0.4),
    "glance_steps": (9, 0.3, 0.35),
}
LIMITS = {"overshoot_percent": 75, "attention_cells": 7, "caution_steps": 500}


@dataclass(frozen=True)
class Player:
    bot: str
    # A bot without a pace of its own is slowed by this setting.
    step_ms: int = STEP_MS

    def arguments(self) -> list[str]:
        return ["--bot", self.bot, "--set", f"player.step_ms={self.step_ms}"]


def from_the_model(draw: random.Random) -> list[Player]:
    medians = {name: usual * draw.lognormvariate(0, spread) for name, (usual, spread, _) in TRAITS.items()}

    def trait(name: str) -> str:
        value = round(medians[name] * draw.lognormvariate(0, TRAITS[name][2]))
        return f"{name}={min(value, LIMITS.get(name, value))}"

    return [Player("people:variety_percent=0," + ",".join(map(trait, TRAITS))) for _ in range(PLAYERS)]


def slowed(*bots: str) -> Callable[[random.Random], list[Player]]:
    def players(draw: random.Random) -> list[Player]:
        pace = draw.uniform(170, 280)
        return [Player(draw.choice(bots), round(pace * draw.lognormvariate(0, 0.15))) for _ in range(PLAYERS)]

    return players


KINDS = {
    "drawn from the model": from_the_model,
    "`novice`, slowed": slowed("novice"),
    "`expert`, slowed": slowed("expert"),
    "a mix of the three skills, slowed": slowed("novice", "average", "expert"),
}


@dataclass(frozen=True)
class Prediction:
    truth: float
    fitted: float
    low: float
    high: float
    bundled: float
    was_warned: bool


class Study:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program.resolve(), folder
        for name, table in [("played", PLAYED), ("unplayed", UNPLAYED)]:
            lines = [f"player.step_ms={STEP_MS}"]
            for difficulty, settings in table.items():
                lines += [f"[difficulty.{difficulty}]", "target_win_rate=0.5", *settings.split()]
            (folder / f"{name}.toml").write_text("\n".join(lines))
        self.bundled = self.win_rates(Player("people"), JUDGE_SEED, JUDGE_GAMES)

    def mazesim(self, *arguments: object) -> str:
        command = [str(self.program), *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        # `tune --check` exits with 1 for a table that is off target, which is no matter here.
        if done.returncode > 1:
            sys.exit(done.stderr)
        return done.stdout

    def summary(self, *arguments: object) -> list[dict[str, str]]:
        return list(csv.DictReader(self.mazesim(*arguments, "--summary", "-").splitlines()))

    def win_rates(self, player: Player, seed: int, games: int) -> list[float]:
        rows = self.summary("run", "unplayed.toml", *player.arguments(), "--seed", seed, "--games", games)
        return [float(row["win_rate"]) for row in rows]

    def playtest(self, player: Player, name: str, draw: random.Random) -> str:
        """The player's traces, as if they had kept their pace of their own accord."""
        lines = []
        for difficulty in list(PLAYED) * GAMES_A_DIFFICULTY:
            game = ["played.toml", "-d", difficulty, "--seed", draw.randrange(10**9), *player.arguments()]
            first, *events = self.mazesim("replay", *game, "--trace", "-").splitlines()
            start = json.loads(first) | {"player": name}
            start["settings"] |= {"player.step_ms": STEP_MS, "rules.time_limit_ms": 300_000}
            lines += [json.dumps(start), *events]
        return "\n".join(lines) + "\n"

    def trial(self, players: list[Player], draw: random.Random) -> list[Prediction]:
        traces = (self.playtest(player, f"p{number}", draw) for number, player in enumerate(players))
        (self.folder / "games.jsonl").write_text("".join(traces))
        was_warned = "Warning" in self.mazesim("fit", "games.jsonl", "--out", "fitted.toml")
        check = ["--check", "--bot", "people:file=fitted.toml", "--tolerance", 10, "--games", JUDGE_GAMES]
        rows = self.summary("tune", "unplayed.toml", *check)
        games = math.ceil(JUDGE_GAMES / PLAYERS)
        own = [self.win_rates(player, JUDGE_SEED + draw.randrange(10**9), games) for player in players]
        return [
            Prediction(
                truth=mean(rates[index] for rates in own),
                fitted=float(row["win_rate"]),
                low=float(row["plausible_low"]),
                high=float(row["plausible_high"]),
                bundled=self.bundled[index],
                was_warned=was_warned,
            )
            for index, row in enumerate(rows)
        ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--trials", type=int, default=25, help="for each kind of player")
    parser.add_argument("--seed", type=int, default=1000, help="the fit was developed on seeds below 1000")
    options = parser.parse_args()

    print("| players | mean error | bias | error of `people` | range covers | range's width | warned |")
    print("|---|---|---|---|---|---|---|")
    is_good = True
    with tempfile.TemporaryDirectory() as folder:
        study = Study(options.program, Path(folder))
        for kind, players in KINDS.items():
            draws = [random.Random(f"{kind} {options.seed + trial}") for trial in range(options.trials)]
            found = [prediction for draw in draws for prediction in study.trial(players(draw), draw)]
            error = mean(abs(one.fitted - one.truth) for one in found)
            coverage = mean(one.low <= one.truth <= one.high for one in found)
            cells = [
                kind,
                f"{100 * error:.1f}",
                f"{100 * mean(one.fitted - one.truth for one in found):+.1f}",
                f"{100 * mean(abs(one.bundled - one.truth) for one in found):.1f}",
                f"{coverage:.0%}",
                f"{100 * mean(one.high - one.low for one in found):.0f}",
                f"{mean(one.was_warned for one in found):.0%}",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
            is_good &= error <= MOST_ERROR and coverage >= LEAST_COVERAGE
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
