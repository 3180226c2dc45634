"""Runs `mazesim tune` and Optuna's TPE on the same problems, and judges both on fresh seeds.

    pip install optuna
    python benches/tuning/study.py target/release/mazesim

It prints Markdown, and exits with 1 if the tuner falls short of its standards.
"""

import argparse
import csv
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import optuna
from problems import PROBLEMS, Problem, Settings

TOLERANCE = 0.01
# Far from the seeds of any search or confirmation.
JUDGE_SEED = 10**12
GAMES_PER_TRIAL = 4000


@dataclass(frozen=True)
class Mazesim:
    program: Path
    first_seed: int
    judge_games: int

    def summary(self, command: str, problem: Problem, arguments: list[str]) -> list[dict[str, str]]:
        """Runs a command on the problem's scenario, and returns the rows of its summary."""
        lines = [f'{key} = "{value}"' for key, value in problem.settings().items()]
        if command == "tune":
            lines += [f"difficulty.d{n}.target_win_rate = {rate}" for n, rate in enumerate(problem.targets)]
        with tempfile.TemporaryDirectory() as folder:
            scenario = Path(folder, "problem.toml")
            scenario.write_text("\n".join(lines))
            words = [command, str(scenario), "--bot", problem.bot, "--summary", "-", *arguments]
            done = subprocess.run([self.program, *words], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return list(csv.DictReader(done.stdout.splitlines()))

    def win_rate(self, problem: Problem, row: Settings, first_seed: int, games: int) -> float:
        changes = [f"--set={key}={value}" for key, value in row.items()]
        [summary] = self.summary("run", problem, [f"--seed={first_seed}", f"--games={games}", *changes])
        return float(summary["win_rate"])

    def true_miss(self, problem: Problem, row: Settings, target: float) -> float:
        return self.win_rate(problem, row, JUDGE_SEED, self.judge_games) - target


@dataclass(frozen=True)
class Result:
    """How one target of a problem went. A miss is the true win rate less the target."""

    problem: Problem
    target: float
    met: bool
    games: int
    miss: float
    optuna_misses: list[float]


def vary_arguments(problem: Problem) -> list[str]:
    return [f"--vary={key}={values[0]}..{values[-1]}:{values.step}" for key, values in problem.vary.items()]


def check_infeasible(mazesim: Mazesim, problem: Problem, target: float) -> None:
    """Plays the whole grid, and judges in full any row that might be within the tolerance."""
    for point in mazesim.summary("sweep", problem, ["--games=10000", *vary_arguments(problem)]):
        row: Settings = {key: point[key] for key in problem.vary}
        is_near = abs(float(point["win_rate"]) - target) < 3 * TOLERANCE
        if is_near and abs(mazesim.true_miss(problem, row, target)) <= TOLERANCE:
            sys.exit(f"{problem} is feasible after all, with {row}")


def run_optuna(mazesim: Mazesim, problem: Problem, target: float, budgets: list[int]) -> list[float]:
    """The true miss of the best trial after each budget of games. Trials share seeds, as the tuner's do."""

    def objective(trial: optuna.Trial) -> float:
        row: Settings = {
            key: trial.suggest_int(key, values[0], values[-1], step=values.step)
            for key, values in problem.vary.items()
        }
        return abs(mazesim.win_rate(problem, row, mazesim.first_seed, GAMES_PER_TRIAL) - target)

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=mazesim.first_seed % 2**32))
    misses: dict[int, float] = {}
    winners = []
    for budget in budgets:
        study.optimize(objective, n_trials=budget // GAMES_PER_TRIAL - len(study.trials))
        winners.append(study.best_trial.number)
        if winners[-1] not in misses:
            misses[winners[-1]] = mazesim.true_miss(problem, study.best_params, target)
    return [misses[winner] for winner in winners]


def solve(mazesim: Mazesim, problem: Problem, budgets: list[int]) -> list[Result]:
    results = []
    summary = mazesim.summary("tune", problem, [f"--seed={mazesim.first_seed}", *vary_arguments(problem)])
    for target, tuned in zip(problem.targets, summary, strict=True):
        if problem.feasible:
            miss = mazesim.true_miss(problem, {key: tuned[key] for key in problem.vary}, target)
            optuna_misses = run_optuna(mazesim, problem, target, budgets)
        else:
            check_infeasible(mazesim, problem, target)
            miss, optuna_misses = float(tuned["win_rate"]) - target, []
        met, games = tuned["met"] == "true", int(tuned["games_spent"])
        results.append(Result(problem, target, met, games, miss, optuna_misses))
    return results


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_result(result: Result) -> None:
    problem = result.problem
    keys = ", ".join(key.split(".")[1] for key in problem.vary)
    target = f"{100 * result.target:g}%" + ("" if problem.feasible else ", infeasible")
    misses = [f"{100 * miss:+.2f}" for miss in [result.miss, *result.optuna_misses]]
    verdict = "met" if result.met else "missed"
    print_row(problem.rules, problem.bot, keys, target, verdict, f"{result.games:,}", *misses)


def conclude(results: list[Result], budgets: list[int]) -> bool:
    """Prints the totals, and returns whether the tuner meets its standards."""
    feasible = [result for result in results if result.problem.feasible]
    good = sum(result.met and abs(result.miss) <= TOLERANCE for result in feasible)
    claimed = sum(result.met for result in results if not result.problem.feasible)
    games = statistics.median(result.games for result in feasible)
    print(f"\ntune: {good} of {len(feasible)} met and within 1 point, with {games:,.0f} games at the median")
    print(f"tune: {claimed} of {len(results) - len(feasible)} infeasible targets claimed")
    print(f"tune: median miss {100 * statistics.median(abs(result.miss) for result in feasible):.2f} points")
    for index, budget in enumerate(budgets):
        misses = [abs(result.optuna_misses[index]) for result in feasible]
        near, median = sum(miss <= TOLERANCE for miss in misses), 100 * statistics.median(misses)
        name = f"Optuna {optuna.__version__}, {budget:,} games"
        print(f"{name}: {near} of {len(misses)} within 1 point, median miss {median:.2f} points")
    return good >= 0.95 * len(feasible) and claimed == 0 and games <= 200_000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path, help="the mazesim binary")
    parser.add_argument("--seed", type=int, default=0, help="the first seed of the searches")
    parser.add_argument("--judge-games", type=int, default=1_000_000)
    parser.add_argument("--optuna-games", type=int, nargs="*", default=[200_000, 640_000])
    arguments = parser.parse_args()
    mazesim = Mazesim(arguments.program.resolve(), arguments.seed, arguments.judge_games)
    budgets = sorted(arguments.optuna_games)
    optuna.logging.set_verbosity(optuna.logging.ERROR)

    headings = ["rules", "bot", "keys", "target", "verdict", "games", "miss"]
    headings += [f"Optuna's miss at {budget:,}" for budget in budgets]
    print_row(*headings)
    print_row(*["---"] * len(headings))
    results = []
    for problem in PROBLEMS:
        for result in solve(mazesim, problem, budgets):
            print_result(result)
            results.append(result)
    return 0 if conclude(results, budgets) else 1


if __name__ == "__main__":
    sys.exit(main())
