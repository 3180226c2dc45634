"""Draws the problems of the tuning study. They bring their own settings, so no bundled table matters."""

from dataclasses import dataclass
from random import Random

Settings = dict[str, int | str]

BOTS = ["people", "average", "astar"]
# In points. The narrowest is the default, and the dearest.
TOLERANCES = [1, 1, 1, 2, 3, 5, 10]
BROWSER_RULES: Settings = {
    "rules.chase": "overlapping",
    "rules.contact": "touch",
    "rules.damage": "per-npc",
    "npc.leash": "none",
    "npc.clear_goal": "false",
}
USUAL_KEYS = ["npc.count", "npc.move_ms", "npc.chase_ms", "npc.sight"]


@dataclass(frozen=True)
class Problem:
    """A designer's row, and the values that each key may take. Its target comes from `any_row`."""

    board: str
    bot: str
    tolerance: int
    settings: Settings
    vary: dict[str, range]

    def any_row(self, random: Random) -> Settings:
        return {key: random.choice(values) for key, values in self.vary.items()}


def draw(random: Random) -> Problem:
    board = random.choice(["field", "browser field", "maze", "level"])
    width, height = random.randint(14, 30), random.randint(9, 15)
    cells = width * height
    settings: Settings = {
        "npc.count": random.randint(2, cells // (15 if board == "field" else 35)),
        "npc.move_ms": random.randrange(250, 900, 50),
        "npc.chase_ms": random.randrange(120, 320, 10),
        "npc.sight": random.randint(1, 3),
        "player.hearts": random.randint(2, 4),
    }
    bounds = {
        "npc.count": range(cells // 8 + 1),
        "npc.move_ms": range(100, 1501, 10),
        "npc.chase_ms": range(50, 501, 10),
        "npc.sight": range(1, 7),
        "player.hearts": range(1, 7),
        "player.step_ms": range(80, 301, 5),
        "player.invincible_ms": range(100, 2001, 20),
    }
    if board == "level":
        settings["board.grid"] = rooms(random, width, height, guards=int(settings["npc.count"]))
    else:
        settings |= {"board.width": width, "board.height": height}
    if board == "maze":
        settings["board.kind"] = "maze"
    if board.endswith("field"):
        settings["board.obstacles"] = random.randint(cells // 10, cells // 4)
        bounds["board.obstacles"] = range(cells // 4 + 1)
    if board == "browser field":
        settings |= BROWSER_RULES
    keys = USUAL_KEYS if random.random() < 0.4 else random.sample(list(bounds), random.randint(1, 5))
    vary = {key: bounds[key] for key in keys}
    return Problem(board, random.choice(BOTS), random.choice(TOLERANCES), settings, vary)


def rooms(random: Random, width: int, height: int, guards: int) -> str:
    """A drawn level: halls side by side, with two or three doors in each wall, and guards."""
    grid = [["."] * width for _ in range(height)]
    for col in range(4, width - 2, random.randint(4, 6)):
        doors = random.sample(range(height), random.randint(2, 3))
        for row in set(range(height)) - set(doors):
            grid[row][col] = "#"
    grid[0][0], grid[-1][-1] = "S", "G"
    floor = [(row, col) for row in range(height) for col in range(3, width) if grid[row][col] == "."]
    for row, col in random.sample(floor, guards):
        grid[row][col] = "N"
    return "\n".join("".join(row) for row in grid)
