// One seed on both sides of a comparison: two boards, under one clock and one set of controls.

import { find, html } from "./dom.js";
import { Player } from "./player.js";

/** @typedef {{label: string, game: import("./game.js").Game}} Side */

/** A board that has no controls of its own. */
class Follower extends Player {
  listen() {}
}

/** A player that can show a second game beside its own. */
export class PairPlayer extends Player {
  /** @param {import("./game.js").Game} game */
  loadOne(game) {
    this.follower?.root.remove();
    this.follower = undefined;
    this.root.querySelector(".side")?.remove();
    this.root.classList.remove("pair");
    this.load(game);
  }

  /**
   * The longer game has the clock, and the other stays at its end.
   * @param {Side[]} sides
   */
  loadPair(sides) {
    const isFirstLonger = sides[0].game.data.end_ms >= sides[1].game.data.end_ms;
    const [own, other] = isFirstLonger ? sides : sides.toReversed();
    this.loadOne(own.game);
    const copy = html("div", { class: isFirstLonger ? "follower" : "follower first" });
    copy.append(...[...this.root.children].map((part) => part.cloneNode(true)));
    copy.prepend(html("h3", { class: "side" }, other.label));
    this.root.prepend(html("h3", { class: "side" }, own.label));
    // The copy comes last, so that each part of this player is still the first of its name.
    this.root.append(copy);
    this.root.classList.add("pair");
    /** @type {Player | undefined} */
    this.follower = new Follower(copy, other.game);
    this.load(own.game);
  }

  get hasPatrols() {
    return super.hasPatrols || Boolean(this.follower?.hasPatrols);
  }

  get hits() {
    return [...this.game.hits, ...(this.follower?.game.hits ?? [])]
      .sort((a, b) => a.t - b.t)
      .filter((hit, index, all) => hit.t !== all[index - 1]?.t);
  }

  layOut() {
    super.layOut();
    if (!this.follower) return;
    for (const input of this.follower.root.querySelectorAll("input[type=checkbox]")) {
      const own = find(this.root, `input[name=${input.getAttribute("name")}]`, HTMLInputElement);
      Object.assign(input, { checked: own.checked });
    }
    this.follower.layOut();
  }

  show() {
    super.show();
    if (!this.follower) return;
    const end = this.follower.game.data.end_ms;
    Object.assign(this.follower, { t: Math.min(this.t, end), frame: this.t < end ? this.frame : 0 }).show();
  }
}
