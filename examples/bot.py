"""An outside bot that heads for the goal and steps round NPCs: --bot 'exec:python3 bot.py'."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        # Cells are numbered row by row, so each way is a bit of `sides` and a change of number.
        width: int = message["width"]
        ways = [("up", 1, -width), ("right", 2, 1), ("down", 4, width), ("left", 8, -1)]
        open_ways = [[(way, by) for way, bit, by in ways if sides & bit] for sides in range(16)]
        exits: list[list[tuple[str, int]]] = [open_ways[sides] for sides in message["sides"]]
        queue: list[int] = [col + row * width for col, row in message["goals"]]
        steps_left = dict.fromkeys(queue, 0)
        for cell in queue:
            for _, by in exits[cell]:
                if cell + by not in steps_left:
                    steps_left[cell + by] = steps_left[cell] + 1
                    queue.append(cell + by)
        sys.stdout.write('{"protocol": 1, "view_radius": 1}\n')
    elif message["type"] == "turn":
        here: int = message["at"][0] + message["at"][1] * width
        taken = {npc["at"][0] + npc["at"][1] * width for npc in message["npcs"]}
        costs = [(steps_left.get(here + by, 0) + 3 * (here + by in taken), way) for way, by in exits[here]]
        move = min(costs, default=(0, "wait"))[1]
        sys.stdout.write(f'{{"t": {message["t"]}, "move": "{move}"}}\n')
    sys.stdout.flush()
