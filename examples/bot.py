"""An outside bot that heads for the goal and shies from NPCs: --bot 'exec:python3 examples/bot.py'."""

import json
import sys

WAYS = {"up": (1, 0, -1), "right": (2, 1, 0), "down": (4, 0, 1), "left": (8, -1, 0)}  # side, cols, rows
exits: list[dict[str, int]] = []  # for each cell, counted row by row, where its open sides lead
distance: dict[int, int] = {}  # steps to the goal
width = 0

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        width = message["width"]
        ways = [(name, side, cols + rows * width) for name, (side, cols, rows) in WAYS.items()]
        offsets = [[(name, by) for name, side, by in ways if sides & side] for sides in range(16)]
        exits = [{name: cell + by for name, by in offsets[sides]} for cell, sides in enumerate(message["sides"])]
        queue = [col + row * width for col, row in message["goals"]]
        distance = dict.fromkeys(queue, 0)
        for cell in queue:
            for beside in exits[cell].values():
                if beside not in distance:
                    distance[beside] = distance[cell] + 1
                    queue.append(beside)
        print('{"protocol": 1, "view_radius": 1}', flush=True)
    elif message["type"] == "turn":
        here = message["at"][0] + message["at"][1] * width
        taken = {npc["at"][0] + npc["at"][1] * width for npc in message["npcs"]}
        choices = [(distance.get(to, 0) + 3 * (to in taken), name) for name, to in exits[here].items()]
        _, move = min(choices, default=(0, "wait"))
        print(f'{{"t": {message["t"]}, "move": "{move}"}}', flush=True)
