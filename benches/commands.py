#!/usr/bin/env python3
"""Times the mazesim command as users call it, and prints the tables of docs/performance.md.

Usage: benches/commands.py [BINARY] [SECTION]...
The sections are games, bots, cliffs, scaling, extras and limits. Each figure is the median of five rounds,
and a round runs all of a table by turns, so that a busy moment costs every row alike.
"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
BROWSER = (
    "rules.chase=overlapping rules.contact=touch rules.damage=per-npc npc.leash=none npc.clear_goal=false"
)
ARENA = "npc.count=40 npc.move_ms=250 npc.chase_ms=130 npc.sight=3"
BOTS = [
    "idle",
    "random",
    "astar",
    "wall-left",
    "explorer",
    "people",
    "average",
    "evader",
    "lookahead",
    "oracle",
]


def sized(side: int, npcs: int) -> str:
    """A square field with the default share of obstacles."""
    return f"board.width={side} board.height={side} board.obstacles={side * side * 2 // 9} npc.count={npcs}"


@dataclass
class Cost:
    seconds: float
    megabytes: float


@dataclass
class Work:
    """A command, whose time is given for each of its games."""

    arguments: str
    games: int = 1
    simd: str = "best"


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        (folder / "empty.toml").touch()

    def once(self, work: Work) -> Cost:
        began = time.perf_counter()
        child = subprocess.Popen(
            [self.binary, *work.arguments.split()],
            cwd=self.folder,
            env={"MAZESIM_SIMD": work.simd, **os.environ},
            stdout=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"mazesim {work.arguments} exited with {child.returncode}")
        return Cost((time.perf_counter() - began) / work.games, usage.ru_maxrss / 1024)

    def medians(self, rows: dict[str, list[Work]]) -> dict[str, list[Cost]]:
        def median(costs: list[Cost]) -> Cost:
            seconds = statistics.median(cost.seconds for cost in costs)
            return Cost(seconds, max(cost.megabytes for cost in costs))

        rounds = [{name: [*map(self.once, works)] for name, works in rows.items()} for _ in range(ROUNDS)]
        return {
            name: [median([done[name][column] for done in rounds]) for column in range(len(works))]
            for name, works in rows.items()
        }

    def times(self, rows: dict[str, list[Work]]) -> None:
        for name, costs in self.medians(rows).items():
            row(name, *(duration(cost.seconds) for cost in costs))

    def ratios(self, pairs: dict[str, list[Work]]) -> None:
        for name, (first, second) in self.medians(pairs).items():
            row(name, f"{first.seconds / second.seconds:.2f}×")

    def games(self, bot: str, settings: str, simd: str = "best") -> Work:
        """Enough games that starting the command hardly counts."""
        games = 1
        while (took := self.once(Work(f"run {chosen(bot, settings, games)}")).seconds) < 0.05:
            games *= 10
        games = max(3, int(games * 0.25 / took))
        return Work(f"run {chosen(bot, settings, games)}", games, simd)


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 0.000999 else (1e3, "ms") if seconds < 0.999 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def chosen(bot: str, settings: str, games: int, threads: int = 1) -> str:
    overrides = "".join(f" --set {setting}" for setting in settings.split())
    return f"empty.toml --bot {bot} --games {games} --threads {threads}{overrides}"


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def instruction_sets() -> list[str]:
    """This CPU's best, and the one that most laptops have, where that can be chosen."""
    return ["best", "avx2" if platform.machine().lower() in ("x86_64", "amd64") else "best"]


def games(bench: Bench) -> None:
    table("board", "an `astar` game", "with AVX2")
    boards = {
        "8×8, 3 NPCs": sized(8, 3),
        "30×15, no NPCs": "npc.count=0",
        "30×15, 15 NPCs: the default": "",
        "30×15 maze, 15 NPCs": "board.kind=maze",
        "100×60, 200 NPCs": "board.width=100 board.height=60 board.obstacles=1300 npc.count=200",
        "200×200, 50 NPCs": sized(200, 50),
        "200×200 maze, no NPCs": "board.kind=maze board.width=200 board.height=200 npc.count=0",
        "632×632, 500 NPCs": sized(632, 500),
        "2000×2000, no NPCs": sized(2000, 0),
        "2000×2000, 5,000 NPCs": sized(2000, 5000),
    }
    sets = instruction_sets()
    bench.times(
        {name: [bench.games("astar", board, simd) for simd in sets] for name, board in boards.items()}
    )


def bots(bench: Bench) -> None:
    table("bot", "default settings", "with AVX2", "`browser` rules", "the arena")
    columns = [*(("", simd) for simd in instruction_sets()), (BROWSER, "best"), (ARENA, "best")]
    bench.times({f"`{bot}`": [bench.games(bot, *column) for column in columns] for bot in BOTS})


def cliffs(bench: Bench) -> None:
    rows = ("...#." + ("N" if row % 4 == 2 else ".") + "." * 44 for row in range(30))
    (bench.folder / "pen.txt").write_text("\n".join(rows))
    pen = "board.file=pen.txt board.start=2,0 board.goal=2,29"
    kinds = "npc.count=0 " + " ".join(f"npc.kind.{kind}.count=5" for kind in "abc")
    cases = {
        "`astar`, three kinds of five NPCs": ("astar", kinds, "fifteen ordinary NPCs", ""),
        "`people`, the same": ("people", kinds, "the same", ""),
        "`astar`, NPCs that see over a fence": ("astar", f"{pen} npc.sight=5", "ones that do not", pen),
        "`astar`, 100 obstacles on 20×10": ("astar", "board.width=20 board.height=10", "30×15", ""),
    }
    table("games", "against", "time")
    bench.ratios(
        {
            f"{name} | {against}": [bench.games(bot, settings), bench.games(bot, usual)]
            for name, (bot, settings, against, usual) in cases.items()
        }
    )


def scaling(bench: Bench) -> None:
    table("games", "two threads against one")
    endless = "board.kind=maze npc.count=0 rules.time_limit_ms=1e9"
    cases = {
        "default": ("astar", "", 1_000_000),
        "`people`": ("people", "", 100_000),
        "of very different lengths": ("random", endless, 5000),
        "slow": ("lookahead", ARENA, 800),
    }
    bench.ratios(
        {name: [Work(f"run {chosen(*case, threads)}") for threads in (1, 2)] for name, case in cases.items()}
    )


def extras(bench: Bench) -> None:
    million, pinned = chosen("astar", "", 1_000_000), chosen("astar", "", 100_000)
    bench.once(Work(f"record {pinned} --out pinned.golden"))
    line, grid = "--vary npc.chase_ms=199..202", "--vary npc.chase_ms=181..220 --vary npc.move_ms=451..550"
    cases = {
        "`run --csv`, a million games": (f"run {million} --csv games.csv", million),
        "`run --html`, a million games": (f"run {million} --html report.html", million),
        "`summarize` of those games": ("summarize games.csv", million),
        "`check` of 100,000 games": ("check pinned.golden --threads 1", pinned),
        "`sweep` of 4 points": (f"sweep {chosen('astar', '', 250_000)} {line}", million),
        "`sweep` of 4,000 points": (f"sweep {chosen('astar', '', 250)} {grid}", million),
    }
    table("work", "time against a plain `run`")
    bench.ratios({name: [Work(work), Work(f"run {plain}")] for name, (work, plain) in cases.items()})


def limits(bench: Bench) -> None:
    def maze(side: int) -> str:
        return f"board.kind=maze board.width={side} board.height={side} npc.count=0"

    targets = "--target easy=85% --target normal=60% --target hard=30%"
    grid = "--vary npc.chase_ms=101..300 --vary npc.move_ms=301..800"
    traces = [f"game-{seed}.jsonl" for seed in range(75)]
    for seed, trace in enumerate(traces):
        bench.once(Work(f"replay standard -d normal --bot people --seed {seed} --trace {trace}"))
    cases = {
        "one game": f"run {chosen('astar', '', 1)}",
        "five million games with `--csv`": f"run {chosen('astar', '', 5 * 10**6, 2)} --csv /dev/null",
        "`sweep` of 100,000 points": f"sweep {chosen('astar', '', 10, 2)} {grid} --summary /dev/null",
        "`bench`": "bench",
        "`tune` of `standard` to new targets": f"tune standard {targets}",
        "`fit` to 75 games": f"fit {' '.join(traces)} --out fitted.toml",
        "`seeds --pick 30`": "seeds standard -d normal --pick 30 --from 85% --to 45%",
        "`explain --target`": "explain standard -d hard --seed 1 --target 65%",
        "carving a 4000×4000 maze": f"run {chosen('idle', maze(4000) + ' rules.time_limit_ms=1', 1)}",
        "`astar` in a 10,000×10,000 maze": f"run {chosen('astar', maze(10_000), 1)}",
    }
    table("work", "start to exit", "peak memory")
    for name, [cost] in bench.medians({name: [Work(work)] for name, work in cases.items()}).items():
        row(name, duration(cost.seconds), f"{cost.megabytes:.0f} MB")


def main() -> None:
    every: list[Callable[[Bench], None]] = [games, bots, cliffs, scaling, extras, limits]
    binary, *wanted = sys.argv[1:] or ["target/release/mazesim"]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(binary).resolve(), Path(folder))
        for section in every:
            if not wanted or section.__name__ in wanted:
                section(bench)


if __name__ == "__main__":
    main()
