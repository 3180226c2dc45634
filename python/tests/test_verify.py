from pathlib import Path

import pytest
from support import CommandLine

import mazesim


def test_verify_gives_a_row_for_each_game(command_line: CommandLine, tmp_path: Path) -> None:
    trace = command_line("replay", "classic", "--set", "npc.sight=3", "--trace", "-").stdout
    (tmp_path / "games.jsonl").write_text(trace + trace.replace('"npc.sight":3', '"npc.sight":1'))
    found = mazesim.verify(tmp_path, junit=tmp_path / "verify.xml")
    assert (found["verdict"], found["rule"]) == (["sound", "breach"], [None, "sight"])
    assert found.answer == "1 of 2 games breaks a rule"
    assert 'failures="1"' in (tmp_path / "verify.xml").read_text()
    held = mazesim.verify([tmp_path / "games.jsonl"], scenario="classic", settings={"npc.sight": 3})
    assert held["rule"] == [None, "scenario"]


def test_verify_refuses_what_it_cannot_judge(tmp_path: Path) -> None:
    (tmp_path / "games.jsonl").write_text("{")
    with pytest.raises(ValueError, match="line 1"):
        mazesim.verify(tmp_path)
    with pytest.raises(ValueError, match="give `scenario` too"):
        mazesim.verify(tmp_path, settings={"npc.sight": 3})
