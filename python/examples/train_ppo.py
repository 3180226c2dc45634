"""Trains an agent with Stable-Baselines3, then ranks it beside built-in bots on games that it never saw.

pip install ./python stable-baselines3 pandas
python python/examples/train_ppo.py
"""

import statistics

import gymnasium
import pandas as pd
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import mazesim

STEPS = 3_000_000
SETTINGS = {"board.obstacles": 100, "npc.count": 15, "npc.move_ms": 500, "npc.chase_ms": 200, "npc.sight": 2}
# A new agent hardly ever reaches the goal, so it is paid for coming nearer as well.
REWARD = mazesim.Reward(progress=0.05, heart_lost=-0.3, action=-0.005)


def make_env() -> gymnasium.Env[mazesim.Observation, int]:
    return gymnasium.make("mazesim/Classic-v0", settings=SETTINGS, reward=REWARD, max_episode_steps=300)


torch.set_num_threads(1)
envs = make_vec_env(make_env, n_envs=64)
model = PPO("MultiInputPolicy", envs, n_steps=64, batch_size=512, n_epochs=3, learning_rate=1e-3, seed=10**9)
model.learn(STEPS)
print(f"Won {statistics.fmean(model.ep_success_buffer or [0]):.0%} of the last training games.")

columns = mazesim.run(
    "classic",
    difficulty="normal",
    settings=SETTINGS,
    bots=["random", "astar"],
    policies={"ppo": lambda observations: model.predict(observations)[0]},
)
games = pd.DataFrame(columns)
print(pd.crosstab(games["bot"], games["outcome"], normalize="index"))
