"""The problems of the tuning study. They bring their own settings, so no bundled table matters."""

from dataclasses import dataclass, field

Settings = dict[str, int | str]

RULES: dict[str, Settings] = {
    "classic": {},
    "browser": {
        "rules.chase": "overlapping",
        "rules.contact": "touch",
        "rules.damage": "per-npc",
        "npc.leash": "none",
        "npc.clear_goal": "false",
    },
}


@dataclass(frozen=True)
class Problem:
    """Targets for a bot, easiest first, and the values that each key may take.

    Every difficulty starts from the default settings, with `fixed` on top.
    """

    rules: str
    bot: str
    targets: tuple[float, ...]
    vary: dict[str, range]
    fixed: Settings = field(default_factory=dict)
    feasible: bool = True

    def settings(self) -> Settings:
        return RULES[self.rules] | self.fixed


def values(key: str, low: int, high: int, step: int = 1) -> dict[str, range]:
    return {key: range(low, high + 1, step)}


COUNT = values("npc.count", 0, 50)
MOVE = values("npc.move_ms", 100, 1500, 10)
CHASE = values("npc.chase_ms", 50, 500, 5)
SIGHT = values("npc.sight", 1, 5)
HEARTS = values("player.hearts", 1, 6)
OBSTACLES = values("board.obstacles", 0, 130)
STEP = values("player.step_ms", 80, 300, 2)
SAFETY = values("player.invincible_ms", 100, 2000, 20)

PROBLEMS = [
    Problem("classic", "astar", (0.70,), MOVE),
    Problem("classic", "astar", (0.50,), CHASE),
    Problem("classic", "astar", (0.40,), STEP),
    Problem("browser", "astar", (0.50,), MOVE, {"npc.count": 5}),
    Problem("classic", "astar", (0.90,), COUNT | MOVE),
    Problem("classic", "astar", (0.30,), COUNT | SIGHT),
    Problem("classic", "astar", (0.70,), OBSTACLES | SAFETY),
    Problem("browser", "astar", (0.50,), COUNT | CHASE),
    Problem("classic", "astar", (0.90, 0.65, 0.35), COUNT | MOVE | CHASE),
    Problem("classic", "astar", (0.80,), COUNT | SIGHT | HEARTS),
    Problem("browser", "astar", (0.90, 0.65, 0.35), COUNT | MOVE | CHASE),
    Problem("browser", "astar", (0.20,), STEP | SAFETY | HEARTS),
    Problem("classic", "astar", (0.10,), COUNT | MOVE | CHASE | SIGHT),
    Problem("browser", "astar", (0.75,), COUNT | MOVE | CHASE | SIGHT),
    Problem("classic", "astar", (0.97,), COUNT | MOVE | CHASE | SIGHT | OBSTACLES),
    Problem("browser", "astar", (0.45,), COUNT | MOVE | CHASE | SIGHT | HEARTS),
    Problem("classic", "average", (0.65,), COUNT | MOVE | CHASE),
    Problem("browser", "novice", (0.35,), COUNT | MOVE),
    Problem("browser", "evader", (0.85,), COUNT | MOVE | CHASE | SIGHT),
    # Beyond the bounds, far and near.
    Problem("classic", "astar", (0.20,), values("npc.count", 0, 12), feasible=False),
    Problem("browser", "astar", (0.90,), values("npc.count", 8, 12) | SIGHT, feasible=False),
    Problem("classic", "astar", (0.607,), values("npc.count", 15, 20), feasible=False),
    # Between two steps, far and near.
    Problem("classic", "astar", (0.70,), values("npc.count", 5, 25, 5), feasible=False),
    Problem("classic", "astar", (0.566,), values("npc.count", 12, 19), feasible=False),
]
