// The shape and the colour of each kind of NPC, on every page. `formats/output/image` repeats them for PNG and SVG,
// and `tests/kinds_looks.rs` holds the two together.

import { KIND_COLOURS, paint } from "./board.js";
import { svg } from "./dom.js";

/**
 * @typedef {{place: number, letter: string} | null | undefined} Look As `cast.rs` gives it. An ordinary NPC has
 *   none.
 */

/** @type {(outline: string, faceAt: number, faceSize: number) => {outline: string, body: Path2D, faceAt: number, faceSize: number}} */
const shapeFrom = (outline, faceAt, faceSize) => ({ outline, body: new Path2D(outline), faceAt, faceSize });

const CAT = shapeFrom("M-.36 -.43L-.13 -.27H.13L.36 -.43L.41 .04Q.37 .4 0 .41Q-.37 .4 -.41 .04Z", 0, 1);
/** A triangle, a ghost, a cross, a star, an hourglass and a shield. Discs, squares and diamonds mean other things. */
const KIND_SHAPES = [
  shapeFrom("M0 -.48L.5 .42H-.5Z", 0.12, 0.75),
  shapeFrom("M-.38 .46V-.06A.38 .38 0 0 1 .38 -.06V.46L.19 .26L0 .46L-.19 .26Z", -0.1, 0.9),
  shapeFrom("M-.19 -.47h.38v.28h.28v.38h-.28v.28h-.38v-.28h-.28v-.38h.28z", -0.03, 0.85),
  shapeFrom("M0 -.5L.17 -.19L.51 -.13L.27 .13L.32 .47L0 .32L-.32 .47L-.27 .13L-.51 -.13L-.17 -.19Z", 0, 0.75),
  shapeFrom("M-.45 -.43H.45L.17 .05L.45 .43H-.45L-.17 .05Z", -0.2, 0.8),
  shapeFrom("M-.41 -.43H.41V.04L0 .49L-.41 .04Z", -0.12, 0.9),
];

/** @type {(look: Look) => typeof CAT} */
export const shapeOf = (look) => (look ? KIND_SHAPES[look.place % KIND_SHAPES.length] : CAT);

/**
 * The name of a colour in the palette. When the shapes come round again, each takes the next colour.
 * @type {(look: Look) => string}
 */
export const colourOf = (look) =>
  look
    ? KIND_COLOURS[(look.place + Math.floor(look.place / KIND_SHAPES.length)) % KIND_COLOURS.length]
    : "npc";

/**
 * A kind whose shape an earlier one has already wears its letter.
 * @type {(look: Look) => string}
 */
export const letterOf = (look) => (look && look.place >= KIND_SHAPES.length ? look.letter : "");

/**
 * Writes on a figure. The rim keeps the text readable where it is wider than the shape.
 * @type {(pen: import("./board.js").Pen, look: Look, text: string, ink: string, rim: string) => void}
 */
export function writeOn(pen, look, text, ink, rim) {
  paint(pen, ink, 1, () => {
    pen.translate(0, shapeOf(look).faceAt / 2);
    // Browsers draw tiny fonts badly, however much they are then enlarged.
    pen.scale(0.045, 0.045);
    Object.assign(pen, { font: "bold 13px sans-serif", textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { strokeStyle: rim, lineWidth: 3 });
    pen.strokeText(text, 0, 1, 18);
    pen.fillText(text, 0, 1, 18);
  });
}

/**
 * A kind's figure for a legend or a table.
 * @type {(look: Look) => SVGElement}
 */
export function swatchOf(look) {
  const style = `color:var(--${colourOf(look)})`;
  return svg(
    "svg",
    { class: "swatch", viewBox: "-11 -11 22 22", style, "aria-hidden": "true" },
    svg("path", { d: shapeOf(look).outline, transform: "scale(20)" }),
    svg("text", { y: 4.5 + 10 * shapeOf(look).faceAt }, letterOf(look)),
  );
}
