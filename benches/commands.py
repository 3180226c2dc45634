#!/usr/bin/env python3
"""Times the mazesim command as users call it, and prints the tables of docs/performance.md.

Usage: benches/commands.py [BINARY] [SECTION]...
The sections are games, bots, scaling, extras and limits. Each time is the best of three runs.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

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


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        (folder / "empty.toml").touch()

    def once(self, arguments: str) -> Cost:
        began = time.perf_counter()
        child = subprocess.Popen(
            [self.binary, *arguments.split()], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"mazesim {arguments} exited with {child.returncode}")
        return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)

    def best(self, arguments: str) -> Cost:
        return min(self.once(arguments) for _ in range(3))

    def ratio(self, arguments: str, baseline: str) -> float:
        """Runs the two by turns, so that a busy moment costs both alike."""
        pairs = [(self.once(arguments).seconds, self.once(baseline).seconds) for _ in range(3)]
        return min(first for first, _ in pairs) / min(second for _, second in pairs)

    def per_game(self, bot: str, settings: str) -> str:
        games = 1
        while (took := self.once(f"run {chosen(bot, settings, games)}").seconds) < 0.05:
            games *= 10
        games = max(3, int(games * 0.2 / took))
        return duration(self.best(f"run {chosen(bot, settings, games)}").seconds / games)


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


def games(bench: Bench) -> None:
    table("board", "NPCs", "an `astar` game")
    for name, npcs, settings in [
        ("8×8", 3, sized(8, 3)),
        ("30×15", 0, "npc.count=0"),
        ("30×15, the default", 15, ""),
        ("30×15 maze", 15, "board.kind=maze"),
        ("100×60", 200, "board.width=100 board.height=60 board.obstacles=1300 npc.count=200"),
        ("200×200", 50, sized(200, 50)),
        ("200×200 maze", 0, "board.kind=maze board.width=200 board.height=200 npc.count=0"),
        ("632×632", 500, sized(632, 500)),
        ("2000×2000", 0, sized(2000, 0)),
        ("2000×2000", 500, sized(2000, 500)),
        ("2000×2000", 5000, sized(2000, 5000)),
    ]:
        row(name, f"{npcs:,}", bench.per_game("astar", settings))


def bots(bench: Bench) -> None:
    table("bot", "default settings", "`browser` rules", "the arena")
    for bot in BOTS:
        row(f"`{bot}`", *(bench.per_game(bot, settings) for settings in ("", BROWSER, ARENA)))


def scaling(bench: Bench) -> None:
    table("games", "two threads against one")
    for name, bot, settings, count in [
        ("default", "astar", "", 1_000_000),
        ("of very different lengths", "random", "board.kind=maze npc.count=0 rules.time_limit_ms=1e9", 5000),
        ("slow", "lookahead", ARENA, 400),
    ]:
        one, two = (f"run {chosen(bot, settings, count, threads)}" for threads in (1, 2))
        row(name, f"{bench.ratio(one, two):.2f}×")


def extras(bench: Bench) -> None:
    million, pinned = chosen("astar", "", 1_000_000), chosen("astar", "", 100_000)
    bench.once(f"record {pinned} --out pinned.golden")
    grid = "--vary npc.chase_ms=181..220 --vary npc.move_ms=451..550"
    table("work", "time against a plain `run`")
    for name, arguments, baseline in [
        ("`run --csv`, a million games", f"run {million} --csv games.csv", million),
        ("`run --html`, a million games", f"run {million} --html report.html", million),
        ("`summarize` of those games", "summarize games.csv", million),
        ("`check` of 100,000 games", "check pinned.golden --threads 1", pinned),
        (
            "`sweep` of 4 points",
            f"sweep {chosen('astar', '', 250_000)} --vary npc.chase_ms=199..202",
            million,
        ),
        ("`sweep` of 4,000 points", f"sweep {chosen('astar', '', 250)} {grid}", million),
    ]:
        row(name, f"{bench.ratio(arguments, f'run {baseline}'):.2f}×")


def limits(bench: Bench) -> None:
    giant = "board.kind=maze board.width=10000 board.height=10000 npc.count=0"
    targets = "--target easy=85% --target normal=60% --target hard=30%"
    table("work", "start to exit", "peak memory")
    for name, arguments in [
        ("one game", f"run {chosen('astar', '', 1)}"),
        (
            "ten million games with `--csv`, two threads",
            f"run {chosen('astar', '', 10**7, 2)} --csv /dev/null",
        ),
        ("`bench`, all cores", "bench"),
        ("`tune` of `standard` to new targets, all cores", f"tune standard {targets}"),
        ("`seeds --pick 30`, all cores", "seeds standard -d normal --pick 30 --from 85% --to 45%"),
        ("`explain --target`, all cores", "explain standard -d hard --seed 1 --target 65%"),
        ("a 10,000×10,000 maze, `astar`", f"run {chosen('astar', giant, 1)}"),
        ("a 10,000×10,000 maze, `wall-left`", f"run {chosen('wall-left', giant, 1)}"),
    ]:
        cost = bench.best(arguments)
        row(name, duration(cost.seconds), f"{cost.megabytes:.0f} MB")


def main() -> None:
    every: list[Callable[[Bench], None]] = [games, bots, scaling, extras, limits]
    binary, *wanted = sys.argv[1:] or ["target/release/mazesim"]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(binary).resolve(), Path(folder))
        for section in every:
            if not wanted or section.__name__ in wanted:
                section(bench)


if __name__ == "__main__":
    main()
