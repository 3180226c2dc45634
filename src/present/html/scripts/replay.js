// The replay page.

import { enableCopyButtons, find, pageData } from "./dom.js";
import { Game } from "./game.js";
import { Player } from "./player.js";

/** @type {{game: import("./game.js").GameData, boards: import("./board.js").BoardData[]}} */
const { game, boards } = pageData();
const player = new Player(find(document, ".player", HTMLElement), new Game(game, boards[game.board]));
player.root.focus({ preventScroll: true });
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
enableCopyButtons();
