// The closer look at one group of games: its charts, and its telling games.

import { showBlame } from "./blame.js";
import { find, html, menu, onLayout, setShown, setText } from "./dom.js";
import { drawHearts, drawSurvival, drawTimes } from "./endings.js";
import { Game } from "./game.js";
import { drawHits } from "./hits.js";
import { PairPlayer } from "./sides.js";

/**
 * @typedef {object} Telling
 * @property {string} title
 * @property {number} seed
 * @property {boolean} is_reroll
 * @property {string} ending
 * @property {boolean} is_flip
 * @property {string} command
 * @property {import("./game.js").GameData | null} game
 * @property {string} missing
 * @typedef {object} Closeup As `closeup.rs` writes it.
 * @property {string[]} names One for each menu.
 * @property {string} note
 * @property {import("./endings.js").Endings} endings
 * @property {import("./hits.js").Hits | null} hits
 * @property {import("./blame.js").Blame | null} blame
 * @property {Telling[]} games
 * @typedef {{menus: string[], first: number, groups: Closeup[]}} Closeups
 */

/** @type {(root: HTMLElement, closeups: Closeups, boards: import("./board.js").BoardData[]) => void} */
export function showCloseups(root, { menus, first, groups }, boards) {
  let group = groups[first];
  /** @type {PairPlayer | undefined} */
  let player;
  /** The title of the game that is shown, which stays chosen in another group. */
  let shown = "";
  /** @param {string} name */
  const figure = (name) => find(root, `.${name}`, HTMLElement);

  function drawCharts() {
    const { endings, hits, blame, note } = group;
    setText(root, ".sample", note);
    setShown(root, ".hits", hits !== null);
    // The map may come from a sample that met no hit, while other games did.
    const anyHurt = endings.hearts.slice(0, -1).some((games) => games > 0);
    setShown(root, ".hearts-left", anyHurt);
    if (hits) {
      setText(root, ".hits .note", hits.note);
      drawHits(figure("hits"), hits, boards[hits.board]);
    }
    setShown(root, ".blame", blame !== null);
    if (blame) showBlame(figure("blame"), blame);
    if (anyHurt) drawHearts(figure("hearts-left"), endings);
    const anyEnded = [...endings.wins, ...endings.losses].some((games) => games > 0);
    setShown(root, ".survival", anyEnded);
    setShown(root, ".times", anyEnded);
    if (anyEnded) {
      drawSurvival(figure("survival"), endings);
      drawTimes(figure("times"), endings);
    }
  }

  /**
   * A flipped seed on each side of its comparison. The last menu is the side's.
   * @param {Telling} telling
   */
  function sidesOf({ title }) {
    const both = groups.filter(({ names }) =>
      names.slice(0, -1).every((name, at) => name === group.names[at]),
    );
    return both.flatMap(({ names, games }) =>
      games
        .filter((game) => game.is_flip && game.title === title)
        .map((game) => ({ ...game, side: names.at(-1) })),
    );
  }

  /** @param {Telling} telling */
  function showGame(telling) {
    shown = telling.title;
    const sides = sidesOf(telling);
    [...figure("tellings").children].forEach(
      (tab, index) => (tab.ariaPressed = String(group.games[index] === telling)),
    );
    setText(
      root,
      ".command code",
      (sides.length > 0 ? sides : [telling]).map(({ command }) => command).join("\n"),
    );
    setText(root, ".missing", telling.missing || (sides.find(({ missing }) => missing)?.missing ?? ""));
    setShown(root, ".player", telling.game !== null);
    player?.seek(0);
    if (!telling.game) return;
    const game = new Game(telling.game, boards[telling.game.board]);
    const pair = sides.flatMap(({ side, ending, game }) =>
      game ? [{ label: `${side}: ${ending}`, game: new Game(game, boards[game.board]) }] : [],
    );
    player ??= new PairPlayer(figure("player"), game);
    if (pair.length === 2) player.loadPair(pair);
    else player.loadOne(game);
  }

  /** @param {Telling} telling */
  function playGame(telling) {
    showGame(telling);
    if (!telling.game) return;
    player?.root.scrollIntoView({ block: "nearest" });
    player?.play();
  }

  function showGroup() {
    drawCharts();
    const tabs = group.games.map((telling) => {
      const game = `${telling.is_reroll ? "reroll" : "seed"} ${telling.seed}`;
      const about = `${game} · ${telling.is_flip ? "both sides together" : telling.ending}`;
      const tab = html("button", {}, html("b", {}, telling.title), html("span", {}, about));
      tab.addEventListener("click", () => playGame(telling));
      return tab;
    });
    figure("tellings").replaceChildren(...tabs);
    setShown(root, ".games", tabs.length > 0);
    if (tabs.length > 0) showGame(group.games.find(({ title }) => title === shown) ?? group.games[0]);
  }

  /** @param {number} axis */
  const choices = (axis) => [...new Set(groups.map((other) => other.names[axis]))];
  /** @type {(axis: number, name: string) => void} */
  function choose(axis, name) {
    // Not every pair of names has a group, so the other menus may have to follow.
    const named = groups.filter((other) => other.names[axis] === name);
    group =
      named.find(({ names }) => names.every((each, at) => at === axis || each === group.names[at])) ??
      named[0];
    figure("menus")
      .querySelectorAll("select")
      .forEach((select, at) => {
        select.selectedIndex = choices(at).indexOf(group.names[at]);
      });
    showGroup();
  }

  for (const [axis, label] of menus.entries()) {
    const names = choices(axis);
    figure("menus").append(
      menu(label, names, names.indexOf(group.names[axis]), (index) => choose(axis, names[index])),
    );
  }
  showGroup();
  onLayout(root, drawCharts);
}
