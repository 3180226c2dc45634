// Boards with things marked on them, and the one player in which their games open.

import { find, html, onLayout, setShown, setText } from "./dom.js";
import { Game } from "./game.js";
import { drawPicture, showPictureLegend } from "./picture.js";
import { Player } from "./player.js";

/**
 * @typedef {{title: string, game: number, from: number, command: string}} Showing
 * @typedef {{picture: import("./picture.js").Picture, showings: Showing[]}} Exhibit
 * @typedef {{exhibits: (Exhibit | null)[], games: import("./game.js").GameData[]}} Exhibits
 */

/** @type {(root: HTMLElement, data: Exhibits, boards: import("./board.js").BoardData[]) => void} */
export function showExhibits(root, { exhibits, games }, boards) {
  const figures = [...root.querySelectorAll("figure")];
  const watch = find(root, ".watch", HTMLElement);
  /** @type {Player | undefined} */
  let player;

  /** @type {(figure: HTMLElement, showing: Showing) => Player} */
  function open(figure, showing) {
    const game = new Game(games[showing.game], boards[games[showing.game].board]);
    watch.hidden = false;
    setText(watch, ".note", `${find(figure, "h3", HTMLElement).textContent} · ${showing.title}`);
    setText(watch, ".command code", showing.command);
    setShown(watch, ".command", showing.command !== "");
    player ??= new Player(find(watch, ".player", HTMLElement), game);
    player.load(game);
    player.seek(showing.from);
    return player;
  }

  exhibits.forEach((exhibit, index) => {
    const figure = figures[index];
    if (!exhibit) setText(figure, ".picture", "This board is too large for the page.");
    for (const showing of exhibit?.showings ?? []) {
      const button = html("button", {}, `▶ ${showing.title}`);
      button.addEventListener("click", () => {
        const { root } = open(figure, showing);
        watch.scrollIntoView();
        root.focus({ preventScroll: true });
        player?.play();
      });
      find(figure, ".showings", HTMLElement).append(button);
      if (!player) open(figure, showing);
    }
  });
  const draw = () =>
    exhibits.forEach((exhibit, index) => {
      if (!exhibit) return;
      drawPicture(find(figures[index], ".picture canvas", HTMLCanvasElement), exhibit.picture, boards, 520);
      showPictureLegend(figures[index], exhibit.picture);
    });
  draw();
  onLayout(root, draw);
}
