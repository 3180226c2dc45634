// The hits by kind of NPC.

import { find, html, setText } from "./dom.js";
import { swatchOf } from "./looks.js";

/**
 * @typedef {{note: string, headings: string[], rows: [import("./looks.js").Look, string[]][]}} Blame
 *   As `closeup.rs` writes it.
 */

/** @type {(figure: HTMLElement, blame: Blame) => void} */
export function showBlame(figure, { note, headings: [first, ...headings], rows }) {
  /** @type {(tag: string, texts: string[]) => HTMLElement[]} */
  const figures = (tag, texts) => texts.map((text) => html(tag, { class: "figure" }, text));
  const lines = rows.map(([look, [name, ...texts]]) =>
    html("tr", {}, html("th", { scope: "row" }, swatchOf(look), " ", name), ...figures("td", texts)),
  );
  setText(figure, ".note", note);
  find(figure, "table", HTMLElement).replaceChildren(
    html("thead", {}, html("tr", {}, html("th", {}, first), ...figures("th", headings))),
    html("tbody", {}, ...lines),
  );
}
