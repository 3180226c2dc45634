from collections.abc import Callable
from pathlib import Path

import pytest

import mazesim

DOORS = "#.###\n#...#\n#.#.#\n###.#\n"


@pytest.mark.parametrize(
    "use",
    [
        mazesim.Env,
        lambda level: mazesim.run(level, games=1),
        lambda level: mazesim.sweep(level, vary={"player.hearts": [1, 2]}, games=1),
    ],
)
def test_doors_without_marks_are_warned_of_once(use: Callable, tmp_path: Path) -> None:
    (level := tmp_path / "doors.txt").write_text(DOORS)
    with pytest.warns(UserWarning, match="doors.txt: the outer wall has a gap") as caught:
        use(level)
    assert len(caught) == 1


def test_a_table_row_that_is_commented_out_is_warned_of(tmp_path: Path) -> None:
    (table := tmp_path / "table.csv").write_text("difficulty,npc.count\ncalm,0\n# wild,3\n")
    with pytest.warns(UserWarning, match="table.csv, line 3"):
        mazesim.sweep(table=table, vary={"player.hearts": [1, 2]}, games=1)
