"""`verify`, which only passes its arguments on to the library."""

from collections.abc import Iterable
from os import PathLike

from . import _native
from ._analyses import Result
from ._shared import load
from ._types import Path, Settings


def verify(
    traces: Path | Iterable[Path],
    *,
    scenario: Path | None = None,
    settings: Settings | None = None,
    table: Path | None = None,
    threads: int | None = None,
    html: Path | None = None,
    junit: Path | None = None,
) -> Result:
    """Checks traces against the rules, and returns the columns of `mazesim verify --summary`.

    A broken rule raises nothing: that game's `verdict` is `"breach"`.

    Args:
        traces: Trace files, or folders to search for them.
        scenario: Also require each game to have the settings of its difficulty there.
        settings, table: Overrides and a table for that scenario.
        html, junit: Where to write the reports.
    """
    if scenario is None and (settings or table is not None):
        raise ValueError("`settings` and `table` change a scenario\n  help: give `scenario` too")
    request: dict[str, object] = {
        "paths": [traces] if isinstance(traces, str | PathLike) else list(traces),
        "scenario": None if scenario is None else load(scenario, settings, table),
        "threads": threads,
        "html": html,
        "junit": junit,
    }
    return Result(*_native.verify(request))
