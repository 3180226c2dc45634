import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import pytest
from support import CommandLine

import mazesim


def assert_same_table(columns: Mapping[str, Sequence[object]], text: str) -> None:
    rows = list(csv.DictReader(io.StringIO(text)))
    assert rows
    assert list(columns) == list(rows[0])
    for name, values in columns.items():
        shown = ["" if v is None else f"{v:.6f}" if isinstance(v, float) else str(v) for v in values]
        assert shown == [row[name] for row in rows]


@pytest.mark.parametrize("seed", [None, 0])
def test_a_level_is_explained_as_by_the_command(command_line: CommandLine, seed: int | None) -> None:
    flags = [] if seed is None else ["--seed", seed]
    printed = command_line("explain", "vault", "-b", "astar", "-n", 200, "--summary", "-", *flags)
    assert_same_table(mazesim.explain("vault", bot="astar", games=200, seed=seed), printed.stdout)


def test_a_mended_level_is_written(tmp_path: Path) -> None:
    out = tmp_path / "mended.toml"
    result = mazesim.explain(bot="astar", seed=7, games=200, target=0.45, out=out)
    assert "edit" in result.answer
    assert (mazesim.run(out, bots="astar")["outcome"] == "win").mean() == pytest.approx(0.45, abs=0.04)
    with pytest.raises(ValueError, match="target"):
        mazesim.explain(out=out)


def test_a_trace_is_judged_as_by_the_command(command_line: CommandLine, tmp_path: Path) -> None:
    trace = tmp_path / "game.jsonl"
    command_line("replay", "-d", "hard", "-b", "astar", "--seed", 3, "--trace", trace)
    printed = command_line("explain", trace, "--reaction-ms", 200, "--summary", "-")
    assert_same_table(mazesim.explain_trace(trace, reaction_ms=200), printed.stdout)


def test_hits_are_those_of_the_command(command_line: CommandLine) -> None:
    printed = command_line("run", "browser", "-b", "astar", "-n", 50, "--hits", "-")
    assert_same_table(mazesim.hits("browser", bots="astar", games=50), printed.stdout)
