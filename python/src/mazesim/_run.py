"""Many games at once, as columns."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _shared
from ._types import Policy, Settings, View


def run(
    scenario: str | PathLike[str] = "classic",
    *,
    difficulty: str | Iterable[str] = (),
    bots: str | Iterable[str] = (),
    policies: Mapping[str, Policy] | None = None,
    settings: Settings | None = None,
    games: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
    view: View = 11,
    batch_size: int = 1024,
) -> dict[str, NDArray[Any]]:
    """Plays the same seeds with each bot and policy, and returns the columns of `mazesim run --csv`.

    Args:
        scenario: A bundled scenario's name, a scenario file or a level file.
        difficulty: One difficulty or several; by default all.
        bots: Built-in bots, as `--bot` names them. With no bot and no policy, `astar` plays.
        policies: Functions by name, each from a batch of observations to an action for each.
        settings: Overrides, such as `{"npc.count": 20}`.
        games: The number of games for each difficulty and player.
        seed: The first seed.
        threads: The threads for built-in bots; by default one for each core.
        view: What policies see: the odd side of a square around the player, or `"board"`.
        batch_size: The most games that a policy is shown at once.
    """
    named = _named_policies({} if policies is None else policies)
    loaded = _shared.load(scenario, settings)
    bots = _shared.names("bots", bots) or ([] if named else ["astar"])
    request: dict[str, object] = {
        "selection": _shared.selection(loaded, difficulty, bots, games, seed, threads),
        "policies": named,
        "view": view,
        "batch_size": batch_size,
    }
    difficulties, players, tables = zip(*_native.run(request), strict=True)

    labels = {"scenario": [loaded.name] * len(tables), "difficulty": difficulties, "bot": players}
    columns = {name: np.array(words, dtype=object).repeat(len(tables[0])) for name, words in labels.items()}
    for index, name in enumerate(_native.figure_names()):
        columns[name] = np.concatenate([table[:, index] for table in tables])
    columns["outcome"] = np.array(_native.outcome_names(), dtype=object)[columns["outcome"]]
    return columns


def _named_policies(policies: Mapping[str, Policy]) -> list[tuple[str, Policy]]:
    if not isinstance(policies, Mapping) or not all(map(callable, policies.values())):
        raise TypeError("`policies` must map names to functions\n  help: write policies={name: function}")
    return [(str(name), policy) for name, policy in policies.items()]
