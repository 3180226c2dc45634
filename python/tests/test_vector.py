import copy
import sys
import threading
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from support import EMPTY_ROOM, SHORT_GAMES, drifting_actions

import mazesim
from mazesim import Action

ID = "mazesim/Classic-v0"


def without_success(returned: tuple) -> tuple:
    """Keeps `is_success` only where a game ended: a single environment has it at every step."""
    *rest, info = returned
    if isinstance(info, dict):
        info = {key: value for key, value in info.items() if "is_success" not in key} | (
            {"wins": info["is_success"]} if "hearts" in info else {}
        )
    return (*rest, info)


def test_make_vec_returns_the_native_environment() -> None:
    envs = gymnasium.make_vec(ID, 3, render_mode="ansi")
    seen, info = envs.reset(seed=40)
    assert isinstance(envs, mazesim.VectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert seen in envs.observation_space
    assert info["seed"].tolist() == [40, 41, 42]
    assert len(set(envs.render())) == 3


@pytest.mark.parametrize("limit", [{}, {"max_episode_steps": 9}])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_equals_gymnasiums_own_vector_of_single_environments(mode: AutoresetMode, limit: dict) -> None:
    common = {"settings": SHORT_GAMES, "reward": {"progress": 0.5, "heart_lost": -0.25}, **limit}
    ours = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **common)
    theirs = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **common)

    def assert_same(one: tuple, other: tuple) -> None:
        # Gymnasium's TimeLimit gives no figures, and calls a win at the last action truncated as well.
        if limit and len(one) == 5:
            one, other = one[:4], (*other[:3], other[3] & ~other[2])
        assert data_equivalence(without_success(one), without_success(other), exact=True)

    assert_same(ours.reset(seed=[9, 8, 7, 6, 5]), theirs.reset(seed=[9, 8, 7, 6, 5]))
    endings = np.zeros(2)
    for actions in drifting_actions(200, 5):
        step = ours.step(actions)
        assert_same(step, theirs.step(actions))
        endings += step[2].sum(), step[3].sum()
        if mode is AutoresetMode.DISABLED and (mask := step[2] | step[3]).any():
            assert_same(ours.reset(options={"reset_mask": mask}), theirs.reset(options={"reset_mask": mask}))
    assert endings.all()


@pytest.mark.parametrize(("view", "count"), [(11, 150), (3, 1000), ("board", 400), (91, 3)])
def test_many_games_at_once_look_as_each_does_alone(view: int | str, count: int) -> None:
    envs, env = (
        mazesim.VectorEnv(count, settings=SHORT_GAMES, view=view),
        mazesim.Env(settings=SHORT_GAMES, view=view),
    )
    envs.reset(seed=np.array(0))
    actions = drifting_actions(count)
    seen = envs.step(actions)[0]
    for index, action in enumerate(actions):
        env.reset(seed=index)
        assert data_equivalence(env.step(action)[0], {key: seen[key][index] for key in seen}, exact=True)


def test_no_game_is_played_twice_even_by_experiments_with_neighbouring_seeds() -> None:
    later = []
    for seed in (0, 1):
        envs = mazesim.VectorEnv(50, settings=EMPTY_ROOM)
        envs.reset(seed=seed)
        later += [envs.reset()[1]["seed"] for _ in range(20)]
    assert len(np.unique(later)) == 2 * 50 * 20


def test_returned_arrays_are_never_changed() -> None:
    envs = mazesim.VectorEnv(8, settings=SHORT_GAMES)
    kept: list[Any] = [envs.reset(seed=0)]
    copies = copy.deepcopy(kept)
    for actions in drifting_actions(40, 8):
        kept.append(envs.step(actions))
        copies.append(copy.deepcopy(kept[-1]))
    envs.reset(seed=1)
    del envs
    assert data_equivalence(kept, copies, exact=True)


def test_actions_come_in_any_integer_form() -> None:
    envs, wide = mazesim.VectorEnv(2), np.array([[1, 0], [2, 0]])
    steps = []
    for actions in (
        [1, 2],
        (Action.RIGHT, Action.DOWN),
        wide[:, 0],
        np.uint8([1, 2]),
        np.array([1, 2], ">i8"),
    ):
        envs.reset(seed=0)
        steps.append(envs.step(actions))
    assert all(data_equivalence(step, steps[0], exact=True) for step in steps)


def test_gymnasiums_wrappers_read_its_info() -> None:
    def last_info(wrapper: type[gymnasium.vector.VectorWrapper]) -> Any:  # noqa: ANN401
        envs = wrapper(mazesim.VectorEnv(2, settings=EMPTY_ROOM))
        envs.reset(seed=0)
        return [envs.step([move, Action.WAIT]) for move in (Action.RIGHT, Action.RIGHT, Action.DOWN)][-1][4]

    # One at a time: Gymnasium 1.1 cannot stack these two.
    (winner, other), episode = last_info(DictInfoToList), last_info(RecordEpisodeStatistics)["episode"]
    assert (episode["r"][0], episode["l"][0], winner["is_success"], other) == (1, 3, True, {})


def test_other_threads_run_while_it_steps() -> None:
    envs, actions = mazesim.VectorEnv(20_000), np.full(20_000, Action.WAIT)
    envs.reset(seed=0)
    go, has_run = threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and has_run.append(True))
    interval = sys.getswitchinterval()
    # Now only a call that gives up the GIL lets the other thread in.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(envs.step(actions) and has_run for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        other.join()
