"""Why a level is hard, and whether hits were fair. The shared arguments are as in `_analyses`."""

from . import _native
from ._analyses import Result
from ._shared import load, selection
from ._types import Names, Path, Settings


def explain(
    scenario: Path = "classic",
    *,
    seed: int | None = None,
    target: float | str | None = None,
    out: Path | None = None,
    reaction_ms: int = 300,
    difficulty: str | None = None,
    bot: str | None = None,
    settings: Settings | None = None,
    table: Path | None = None,
    games: int | None = None,
    threads: int | None = None,
    html: Path | None = None,
) -> Result:
    """Explains a level or a seed's layout, and returns the columns of `mazesim explain --summary`.

    A missed target raises nothing: the `answer` says so, and `out` is not written.

    Args:
        seed: Whose layout it is. By default a level that marks its NPCs is played as `run` plays it.
        target: A win rate to mend the level to, as `0.65` or `"65%"`.
        out: Where to write the level with the best edits, as a scenario.
        reaction_ms: The reaction time for which hits are judged.
        games: The games behind each win rate; by default 4,000, or fewer of long ones.
    """
    if out is not None and target is None:
        raise ValueError("there is nothing to write to `out`\n  help: give a `target`")
    own: dict[str, object] = {
        "has_seed": seed is not None,
        "has_games": games is not None,
        "target": None if target is None else str(target),
        "reaction_ms": reaction_ms,
        "out": out,
    }
    loaded, count = load(scenario, settings, table), 1 if games is None else games
    chosen = selection(loaded, difficulty or (), bot or (), count, seed or 0, threads)
    return Result(*_native.explain({"selection": chosen, "html": html}, own))


def explain_trace(
    trace: Path, *, reaction_ms: int = 300, threads: int | None = None, html: Path | None = None
) -> Result:
    """Judges each hit in a trace, and returns the columns of `mazesim explain TRACE --summary`."""
    return Result(*_native.explain_trace(trace, reaction_ms, threads, html))


def hits(
    scenario: Path = "classic",
    *,
    difficulty: Names = (),
    bots: Names = (),
    settings: Settings | None = None,
    table: Path | None = None,
    games: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
) -> dict[str, list[int | str]]:
    """Plays games, and returns the columns of `mazesim run --hits`. By default the usual bot plays."""
    chosen = selection(load(scenario, settings, table), difficulty, bots, games, seed, threads)
    headings, rows = _native.hits(chosen)
    return {name: [row[index] for row in rows] for index, name in enumerate(headings)}
