import io
import re
import signal
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import CommandLine

import mazesim

GAMES = {"difficulty": "easy", "games": 300, "seed": 5, "settings": {"player.hearts": 2}}
FLAGS = ["classic", "-d", "easy", "-b", "astar", "-n", "300", "--seed", "5", "--set", "player.hearts=2"]

CALLS = {
    "sweep --vary npc.count=5..15:5 --vary board.obstacles=50,451": lambda **more: mazesim.sweep(
        vary={"npc.count": range(5, 16, 5), "board.obstacles": np.array([50, 451])}, bots="astar", **more
    ),
    "compare --change npc.sight=3": lambda **more: mazesim.compare(
        change={"npc.sight": 3}, bots="astar", **more
    ),
    "tune --target easy=60% --vary npc.count --tolerance 6": lambda **more: mazesim.tune(
        targets={"easy": 0.6}, vary="npc.count", tolerance=6, bot="astar", **more
    ),
}


@pytest.mark.parametrize("command", CALLS)
def test_the_columns_and_the_page_are_the_commands(
    command: str, command_line: CommandLine, tmp_path: Path
) -> None:
    ours, theirs = tmp_path / "ours.html", tmp_path / "theirs.html"
    result = CALLS[command](**GAMES, html=ours)
    ran = command_line(*command.split(), *FLAGS, "--summary=-", f"--html={theirs}")
    expected = pd.read_csv(io.StringIO(ran.stdout))
    pd.testing.assert_frame_equal(pd.DataFrame(result), expected, atol=1e-6, rtol=1e-3)
    assert result.answer
    assert all(sentence in ran.stderr for sentence in [result.answer, *result.remarks])
    without_command = re.sub(r'<div class="command"><code>mazesim .*?</div>', "", theirs.read_text("utf-8"))
    assert ours.read_text("utf-8") == without_command


def test_bench_ranks_the_games_that_run_plays() -> None:
    games = {"difficulty": ["easy", "hard"], "bots": ["idle", "astar"], "games": 200}
    ranking = pd.DataFrame(mazesim.bench("classic", **games))
    assert ranking["difficulty"].tolist() == ["easy", "easy", "hard", "hard", "overall", "overall"]
    best = ranking.iloc[4]
    won = pd.DataFrame(mazesim.run(**games)).query("bot == 'astar'")["outcome"].eq("win")
    assert (best["rank"], best["bot"], best["win_rate"]) == (1, "astar", won.mean())
    assert best["p_value"] < 0.001
    assert np.isnan(ranking["p_value"][5])


def test_tune_writes_its_table_only_if_it_meets_the_targets(tmp_path: Path) -> None:
    out = tmp_path / "tuned.toml"
    tune = {"difficulty": "easy", "targets": {"easy": "60%"}, "bot": "astar", "tolerance": 6}
    missed = mazesim.tune(**tune, vary={"npc.count": [0, 1]}, out=out)
    assert (missed["met"], out.exists()) == ([False], False)
    assert any("Loosen the upper bound" in remark for remark in missed.remarks)
    assert mazesim.tune(**tune, vary={"npc.count": None}, out=out)["met"] == [True]
    assert mazesim.tune(out, **tune, check=True)["met"] == [True]


def test_a_table_applies_to_both_sides_and_a_changed_one_to_the_second(tmp_path: Path) -> None:
    (both := tmp_path / "both.csv").write_text("difficulty,npc.count,player.hearts\ncalm,0,2\n")
    (second := tmp_path / "second.csv").write_text("difficulty,player.hearts\ncalm,7\n")
    assert mazesim.compare(table=both, change_table=second, games=5)["mean_hearts"] == [2, 7]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mazesim.sweep(vary={}), "needs a key to vary"),
        (lambda: mazesim.sweep(vary=["npc.count"]), "`vary` must be a dict"),
        (lambda: mazesim.sweep(vary={"npc.count": []}), "has no values"),
        (lambda: mazesim.sweep(vary={"rules.time_limit_ms": range(1, 10**12)}), "more values than the limit"),
        (mazesim.compare, "nothing to compare with"),
        (lambda: mazesim.tune(targets={"easy": 90}), "not a win rate"),
        (lambda: mazesim.tune(tolerance=0.01), "it counts points"),
        (lambda: mazesim.bench(bots="exec:true"), "only the command line"),
        (lambda: mazesim.bench(games=0), "`games` cannot be `0`"),
    ],
)
def test_a_wrong_argument_is_named(call: Callable[[], object], message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_failed_or_interrupted_call_leaves_files_as_they_were(tmp_path: Path) -> None:
    (mine := tmp_path / "mine.toml").write_text("# mine")
    with pytest.raises(ValueError, match="would overwrite"):
        mazesim.bench(mine, html=mine)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            mazesim.sweep(vary={"npc.count": [5]}, games=10**12, html=mine)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "# mine")


def test_a_fit_is_the_commands_and_plays_as_a_bot(command_line: CommandLine, tmp_path: Path) -> None:
    results, ours, theirs = (tmp_path / name for name in ["results.csv", "ours.toml", "theirs.toml"])
    results.write_text("difficulty,games,wins\neasy,200,60\n")
    fitted = mazesim.fit(results, scenario="standard", out=ours)
    command_line("fit", results, "--scenario=standard", f"--out={theirs}")
    assert ours.read_text() == theirs.read_text()
    assert fitted["predicted_win_rate"][0] == pytest.approx(0.3, abs=0.06)
    grid = mazesim.sweep("standard", difficulty="easy", bots=f"people:file={ours}", vary={"npc.sight": [2]})
    assert grid["win_rate"][0] == pytest.approx(0.3, abs=0.06)
    with pytest.raises(ValueError, match="no settings"):
        mazesim.fit([results])


def test_compare_and_bench_stop_when_sure() -> None:
    compared = mazesim.compare(change={"npc.count": 50}, difficulty="easy", bots="astar", stop_when_sure=True)
    assert compared["games"][0] < 500
    assert compared["win_diff_high"][1] < 0
    ranked = mazesim.bench("classic", bots=["astar", "expert"], stop_when_sure=True, margin=2)
    assert any("settled after" in remark for remark in ranked.remarks)
    with pytest.raises(ValueError, match="the margin must be"):
        mazesim.bench(stop_when_sure=True, margin=0)
