"""The command line's analyses. These functions only pass their arguments on to the library.

Arguments that they share:
    scenario: A bundled scenario's name, a scenario file or a level file.
    difficulty: One difficulty or several; by default all.
    bots: Built-in bots, as `--bot` names them; by default those of the command.
    settings: Overrides, such as `{"npc.count": 20}`.
    table: A CSV file of difficulties, as for `--table`.
    games, seed: The number of games for each difficulty and bot, and the first seed.
    stop_when_sure: Stop as soon as the verdict is settled. `games` is then the cap, by default 20 times the
        usual number.
    margin: With `stop_when_sure`, the difference in wins that is too small to matter, in points.
    threads: By default one for each core.
    html: Where to write the report.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from . import _native
from ._shared import as_dict, load, names, plain, selection
from ._types import Names, Path, Settings


class Result(dict[str, list[Any]]):
    """A table as columns by name, which `pandas.DataFrame` takes. A figure that does not exist is `None`."""

    answer: str
    """What was found, in a sentence."""
    remarks: list[str]
    """The report's further sentences, such as what to do about a missed target."""

    def __init__(self, headings: list[str], rows: list[list[Any]], answer: str, remarks: list[str]) -> None:
        super().__init__({name: [row[index] for row in rows] for index, name in enumerate(headings)})
        self.answer, self.remarks = answer, remarks


def sweep(
    scenario: Path = "classic",
    *,
    vary: Mapping[str, object],
    difficulty: Names = (),
    bots: Names = (),
    settings: Settings | None = None,
    table: Path | None = None,
    games: int = 2000,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Plays a grid of settings on shared seeds, and returns the columns of `mazesim sweep --summary`.

    Args:
        vary: Each key's values, as a range, a list, or text such as `"10..40:5"`.
    """
    axes = _axes(vary)
    chosen = selection(load(scenario, settings, table, varied=axes), difficulty, bots, games, seed, threads)
    return Result(*_native.sweep({"selection": chosen, "html": html}, axes))


def compare(
    scenario: Path = "classic",
    other: Path | None = None,
    *,
    change: Settings | None = None,
    change_table: Path | None = None,
    difficulty: Names = (),
    bots: Names = (),
    settings: Settings | None = None,
    table: Path | None = None,
    games: int | None = None,
    stop_when_sure: bool = False,
    margin: float = 1,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Plays two sides on the same seeds, and returns the columns of `mazesim compare --summary`.

    Args:
        other: The scenario of side B; by default that of side A.
        change, change_table: Overrides and a table for side B alone. `settings` and `table` apply to both.
    """
    if other is None and not change and change_table is None:
        raise ValueError("there is nothing to compare with\n  help: give `other`, `change` or `change_table`")
    changed = as_dict("settings", settings) | as_dict("change", change)
    second = load(scenario if other is None else other, changed, table, change_table)
    games = _games(games, 10_000, stop_when_sure)
    varied = second.given_keys if other is None else as_dict("change", change)
    first = load(scenario, settings, table, varied=varied)
    chosen = selection(first, difficulty, bots, games, seed, threads)
    request: dict[str, object] = {"selection": chosen, "html": html}
    return Result(*_native.compare(request, second, margin / 100 if stop_when_sure else None))


def tune(
    scenario: Path = "classic",
    *,
    targets: Mapping[str, float | str] | None = None,
    vary: Mapping[str, object] | Names = (),
    tolerance: float | None = None,
    unordered: bool = False,
    check: bool = False,
    out: Path | Iterable[Path] = (),
    difficulty: Names = (),
    bot: str | None = None,
    settings: Settings | None = None,
    table: Path | None = None,
    games: int = 1,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Finds the nearest table that meets the targets, and returns the columns of `mazesim tune --summary`.

    A missed target raises nothing: its `met` is false, and no `out` file is written.

    Args:
        targets: Win rates by difficulty, as `0.65` or `"65%"`, in place of the scenario's own.
        vary: The keys that may move: names, or a dict with each one's values, or `None` for its usual ones.
        tolerance: How far from its target a win rate may be, in points; by default 1, or 3 for a pack.
        unordered: Allow a harder difficulty to be gentler than an easier one in a varied key.
        check: Change nothing, and judge the present table.
        out: Files for the tuned scenario (.toml), its table (.csv), or every setting (.json).
        games: Confirm with at least this many games.
    """
    axes = _axes(vary) if isinstance(vary, Mapping) else names("vary", vary)
    own: dict[str, object] = {
        "targets": [f"{name}={rate}" for name, rate in as_dict("targets", targets).items()],
        "vary": axes,
        "tolerance": None if tolerance is None else tolerance / 100,
        "unordered": unordered,
        "check": check,
        "out": [out] if isinstance(out, str | PathLike) else list(out),
    }
    loaded = load(scenario, settings, table, varied=axes)
    chosen = selection(loaded, difficulty, bot or (), games, seed, threads)
    return Result(*_native.tune({"selection": chosen, "html": html}, own))


def bench(
    scenario: Path = "suite-1",
    *,
    difficulty: Names = (),
    bots: Names = (),
    settings: Settings | None = None,
    table: Path | None = None,
    games: int | None = None,
    stop_when_sure: bool = False,
    margin: float = 1,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Ranks bots on the same seeds, and returns a row for each difficulty and bot, best first."""
    games = _games(games, 500, stop_when_sure)
    chosen = selection(load(scenario, settings, table), difficulty, bots, games, seed, threads)
    return Result(
        *_native.bench({"selection": chosen, "html": html}, margin / 100 if stop_when_sure else None)
    )


def _games(given: int | None, usual: int, stop_when_sure: bool) -> int:
    if given is not None:
        return given
    return 20 * usual if stop_when_sure else usual


def fit(
    files: Path | Iterable[Path],
    *,
    out: Path | None = None,
    scenario: Path | None = None,
    settings: Settings | None = None,
    table: Path | None = None,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Fits the bot `people` to players' games, and returns the columns of `mazesim fit --summary`.

    Args:
        files: Traces, key logs or results.
        out: Where to write the population, which the bot `people:file=FILE` then plays.
        scenario: The one that was played, for files that hold only results. `settings` and `table` change it.
    """
    if scenario is None and (settings or table is not None):
        raise ValueError(
            "`settings` and `table` change a scenario, but there is none\n  help: give `scenario`"
        )
    request: dict[str, object] = {
        "files": [files] if isinstance(files, str | PathLike) else list(files),
        "scenario": None if scenario is None else load(scenario, settings, table),
        "threads": threads,
        "out": out,
        "html": html,
    }
    return Result(*_native.fit(request))


def seeds(
    scenario: Path = "classic",
    *,
    rerolls: int | None = None,
    pick: int | None = None,
    from_rate: float | str | None = None,
    to_rate: float | str | None = None,
    out: Path | None = None,
    difficulty: Names = (),
    bots: Names = (),
    settings: Settings | None = None,
    table: Path | None = None,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Rates the layouts of `games` seeds, and returns the columns of `mazesim seeds --csv`.

    A pick that misses a target raises nothing: the `answer` says so, and no pack is written.

    Args:
        rerolls: The games on each layout.
        pick, from_rate, to_rate: How many boards to pick, and the first and last one's win rate.
        out: The folder for the pack.
    """
    if any((part is None) != (pick is None) for part in (from_rate, to_rate, out)):
        raise ValueError("a pack is half described\n  help: give `pick`, `from_rate`, `to_rate` and `out`")
    own: dict[str, object] = {
        "usual_games": games is None,
        "rerolls": rerolls,
        "pick": None if pick is None else (pick, str(from_rate), str(to_rate)),
        "out": out,
    }
    layouts = 1 if games is None else games
    chosen = selection(load(scenario, settings, table), difficulty, bots, layouts, seed, threads)
    return Result(*_native.seeds({"selection": chosen, "html": html}, own))


def _axes(vary: Mapping[str, object]) -> list[str]:
    """Each key with its values, as `--vary` takes them."""
    axes = as_dict("vary", vary).items()
    return [key if values is None else f"{key}={_values(values)}" for key, values in axes]


def _values(values: object) -> str:
    if isinstance(values, range) and values and values.step > 0:
        return f"{values[0]}..{values[-1]}:{values.step}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        return str(values)
    return ",".join(str(plain(value)) for value in values)
