"""`mazesim.seeds`."""

import csv
from pathlib import Path

import pytest

import mazesim


def test_a_layouts_row_has_numbers_and_its_own_game() -> None:
    rated = mazesim.seeds(difficulty="normal", bots="astar", games=30, rerolls=20, seed=5)
    assert rated["seed"] == list(range(5, 35))
    assert set(rated["winnable"]) == {"yes"}
    own = mazesim.run(difficulty="normal", bots="astar", games=30, seed=5)
    first_try = zip(rated["proof_bot"], rated["proof_reroll"], strict=True)
    assert [proof == ("astar", 0) for proof in first_try] == [outcome == "win" for outcome in own["outcome"]]
    assert min(rated["route_steps"]) >= 43


def test_a_pack_is_written_only_if_it_is_whole(tmp_path: Path) -> None:
    game = {"difficulty": "easy", "bots": "astar", "rerolls": 2, "pick": 2, "out": tmp_path / "pack"}
    missed = mazesim.seeds(settings={"npc.count": 0}, from_rate=1, to_rate="50%", **game)
    assert "Only 1 of 2" in missed.answer
    assert len(missed["seed"]) == 1000
    assert not (tmp_path / "pack").exists()
    mazesim.seeds(settings={"npc.count": 0}, from_rate=1, to_rate=0.99, games=5, **game)
    rows = csv.DictReader((tmp_path / "pack" / "pack.csv").read_text().splitlines())
    assert [float(row["target"]) for row in rows] == [1, 0.99]
    with pytest.raises(ValueError, match="from_rate"):
        mazesim.seeds(**game)
