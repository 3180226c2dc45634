"""Runs `mazesim tune` and Optuna's TPE on drawn problems, and judges both on fresh seeds.

    pip install optuna
    python benches/tuning/study.py target/release/mazesim --first 5000

Each target is the measured win rate of a row within the bounds, so each can be met. Problems 0 to 999 are for
developing the search; a report takes others. It prints Markdown, and exits with 1 if the tuner falls short.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

import optuna
from problems import Problem, Settings, draw

# Far from each other, and from the seeds of any search or confirmation.
TARGET_SEED, JUDGE_SEED = 10**12, 2 * 10**12
OPTUNA_TRIALS = 50


@dataclass(frozen=True)
class Mazesim:
    """The program, on one problem."""

    program: Path
    problem: Problem

    def summary(self, command: str, *arguments: str) -> dict[str, str]:
        lines = [f"{key} = {json.dumps(value)}" for key, value in self.problem.settings.items()]
        with tempfile.TemporaryDirectory() as folder:
            scenario = Path(folder, "problem.toml")
            scenario.write_text("\n".join(lines))
            words = [command, str(scenario), "--bot", self.problem.bot, "--summary", "-", *arguments]
            done = subprocess.run([self.program, *words], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return next(csv.DictReader(done.stdout.splitlines()))

    def win_rate(self, row: Settings, first_seed: int, games: int) -> float:
        """In points."""
        changes = [f"--set={key}={value}" for key, value in row.items()]
        return 100 * float(
            self.summary("run", f"--seed={first_seed}", f"--games={games}", *changes)["win_rate"]
        )

    def games_for(self, rate: float) -> int:
        """As many as make the standard error a fifth of the tolerance."""
        return max(2000, math.ceil(25 * rate * (100 - rate) / self.problem.tolerance**2))

    def true_miss(self, row: Settings, target: float) -> float:
        """The row's rate less the target, with up to nine times the games near the tolerance's edge."""
        games, tolerance, misses = self.games_for(target), self.problem.tolerance, list[float]()
        while len(misses) < 9:
            misses.append(self.win_rate(row, JUDGE_SEED + len(misses) * games, games) - target)
            if abs(abs(statistics.mean(misses)) - tolerance) > 2 * tolerance / 5 / math.sqrt(len(misses)):
                break
        return statistics.mean(misses)


@dataclass(frozen=True)
class Result:
    """How a problem went. Misses are in tolerances."""

    tolerance: int
    met: bool
    games: int
    miss: float
    optuna_miss: float | None


def pose(program: Path, number: int) -> tuple[Mazesim, float]:
    """The problem of this number and its target, which is drawn again if hardly anybody wins or loses."""
    random = Random(number)
    while True:
        mazesim = Mazesim(program, draw(random))
        for _ in range(10):
            row = mazesim.problem.any_row(random)
            rough = mazesim.win_rate(row, 0, 200)
            if 5 <= rough <= 95:
                return mazesim, round(mazesim.win_rate(row, TARGET_SEED, mazesim.games_for(rough)), 1)


def run_optuna(mazesim: Mazesim, target: float, games: int, number: int) -> Settings:
    """The best trial's row. The trials share their seeds, and split the tuner's number of games."""

    def objective(trial: optuna.Trial) -> float:
        row: Settings = {
            key: trial.suggest_int(key, values[0], values[-1], step=values.step)
            for key, values in mazesim.problem.vary.items()
        }
        return abs(mazesim.win_rate(row, 0, games // OPTUNA_TRIALS) - target)

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=number))
    study.optimize(objective, n_trials=OPTUNA_TRIALS)
    return study.best_params


def solve(program: Path, number: int, with_optuna: bool) -> Result:
    mazesim, target = pose(program, number)
    problem = mazesim.problem
    vary = [f"--vary={key}={values[0]}..{values[-1]}:{values.step}" for key, values in problem.vary.items()]
    tuned = mazesim.summary("tune", f"--target={target}%", f"--tolerance={problem.tolerance}", *vary)
    met, games = tuned["met"] == "true", int(tuned["games_spent"])
    miss = mazesim.true_miss({key: tuned[key] for key in problem.vary}, target)
    rival = None
    if with_optuna:
        rival = mazesim.true_miss(run_optuna(mazesim, target, games, number), target)
    keys = ", ".join(key.split(".")[1] for key in problem.vary)
    posed = [number, problem.board, problem.bot, keys, f"{target}% ± {problem.tolerance}"]
    misses = ["" if each is None else f"{each:+.2f}" for each in (miss, rival)]
    print_row(*posed, "met" if met else "missed", f"{games:,}", *misses)
    tolerance = problem.tolerance
    return Result(tolerance, met, games, miss / tolerance, None if rival is None else rival / tolerance)


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |\n", end="", flush=True)


def print_headings(*headings: str) -> None:
    print()
    print_row(*headings)
    print_row(*["---"] * len(headings))


def conclude(results: list[Result]) -> bool:
    """Prints the totals, and returns whether the tuner meets its standards."""
    print_headings("tolerance", "problems", "met", "falsely", "median games", "most games")
    tolerances = sorted({result.tolerance for result in results})
    groups = {str(each): [result for result in results if result.tolerance == each] for each in tolerances}
    for name, group in (groups | {"all": results}).items():
        games = [result.games for result in group]
        met, falsely = sum(r.met for r in group), sum(r.met and abs(r.miss) > 1 for r in group)
        print_row(name, len(group), met, falsely, f"{statistics.median(games):,.0f}", f"{max(games):,}")
    shared = [(abs(r.miss), abs(r.optuna_miss)) for r in results if r.optuna_miss is not None]
    print_headings("search", "within the tolerance", "median miss, in tolerances", "worst")
    for who, sizes in zip(["tune", f"Optuna {optuna.__version__}"], zip(*shared, strict=True), strict=True):
        within = f"{sum(size <= 1 for size in sizes)} of {len(sizes)}"
        print_row(who, within, f"{statistics.median(sizes):.2f}", f"{max(sizes):.2f}")
    games = [result.games for result in groups.get("1", results)]
    is_cheap = statistics.median(games) <= 128_000 and max(games) <= 500_000
    is_honest = not any(result.met and abs(result.miss) > 1 for result in results)
    return is_cheap and is_honest and sum(result.met for result in results) >= 0.98 * len(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path, help="the mazesim binary")
    parser.add_argument("--first", type=int, default=0, help="the number of the first problem")
    parser.add_argument("--problems", type=int, default=100)
    parser.add_argument("--optuna-every", type=int, default=1, metavar="N", help="give it every Nth problem")
    parser.add_argument("--jobs", type=int, default=1, help="how many problems to work on at once")
    arguments = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)

    print_headings("problem", "board", "bot", "keys", "target", "verdict", "games", "miss", "Optuna's miss")
    numbers = range(arguments.first, arguments.first + arguments.problems)
    program, shared = arguments.program.resolve(), numbers[:: arguments.optuna_every]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda number: solve(program, number, number in shared), numbers))
    return 0 if conclude(results) else 1


if __name__ == "__main__":
    sys.exit(main())
