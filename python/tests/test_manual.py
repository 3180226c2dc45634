import re
import shlex
from pathlib import Path

import pytest
from support import CommandLine

MANUAL = Path(__file__).parents[2] / "docs" / "analyse" / "python.md"


def test_the_manuals_examples_run_in_order(
    command_line: CommandLine,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    monkeypatch.chdir(tmp_path)
    names: dict[str, object] = {}
    for language, code in re.findall(r"```(python|sh)\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL):
        if language == "sh":
            command_line(*shlex.split(code)[1:])
        else:
            exec(code, names)
    printed = capsys.readouterr().out
    assert all(word in printed for word in ("hearts", "mine", "wall-left"))
