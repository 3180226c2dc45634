// Keys, the pad and swipes, all as directions that are pressed and released.

/**
 * @typedef {import("../../../../../web/mazesim.js").Direction} Direction
 * @typedef {(direction: Direction, isDown: boolean, wallTime: number) => void} Steer
 */

/**
 * Letters go by their place, so that other keyboard layouts get the same cross of keys.
 * @type {Record<string, Direction>}
 */
const DIRECTIONS_BY_KEY = {
  ArrowUp: "up",
  ArrowRight: "right",
  ArrowDown: "down",
  ArrowLeft: "left",
  KeyW: "up",
  KeyD: "right",
  KeyS: "down",
  KeyA: "left",
};
/** A finger must go this many pixels from a swipe's beginning, or from the pad's middle, to mean a direction. */
const LEAST_REACH = 16;

/** @type {(steer: Steer, isSteering: () => boolean) => void} */
export function steerByKeys(steer, isSteering) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const [direction, isDown] = [
      DIRECTIONS_BY_KEY[event.key] ?? DIRECTIONS_BY_KEY[event.code],
      event.type === "keydown",
    ];
    if (!direction || !isSteering() || (isDown && (event.ctrlKey || event.altKey || event.metaKey))) return;
    event.preventDefault();
    steer(direction, isDown, event.timeStamp);
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
}

/**
 * On a pad, the direction is where the finger is. Elsewhere it is where the finger last went. Either way it
 * stays pressed until the finger turns or lifts.
 * @type {(surface: HTMLElement, isPad: boolean, steer: Steer) => void}
 */
export function steerByTouch(surface, isPad, steer) {
  /** @type {{id: number, origin: number[], direction?: Direction} | undefined} */
  let finger;
  /** @type {(direction: Direction | undefined, wallTime: number) => void} */
  const turn = (direction, wallTime) => {
    if (!finger || finger.direction === direction) return;
    if (finger.direction) steer(finger.direction, false, wallTime);
    if (direction) steer(direction, true, wallTime);
    finger.direction = direction;
    surface.dataset.pressed = direction ?? "";
  };
  /** @param {PointerEvent} event */
  const onMove = ({ pointerId, clientX, clientY, timeStamp }) => {
    if (finger?.id !== pointerId) return;
    const [across, down] = [clientX - finger.origin[0], clientY - finger.origin[1]];
    if (Math.hypot(across, down) < LEAST_REACH) return;
    if (!isPad) finger.origin = [clientX, clientY];
    const [sideways, upright] = /** @type {const} */ ([
      across > 0 ? "right" : "left",
      down > 0 ? "down" : "up",
    ]);
    turn(Math.abs(across) > Math.abs(down) ? sideways : upright, timeStamp);
  };
  /** @param {PointerEvent} event */
  const onLift = ({ pointerId, timeStamp }) => {
    if (finger?.id !== pointerId) return;
    turn(undefined, timeStamp);
    finger = undefined;
  };
  surface.addEventListener("pointerdown", (event) => {
    turn(undefined, event.timeStamp);
    const { x, y, width, height } = surface.getBoundingClientRect();
    const origin = isPad ? [x + width / 2, y + height / 2] : [event.clientX, event.clientY];
    finger = { id: event.pointerId, origin };
    onMove(event);
  });
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onLift);
  addEventListener("pointercancel", onLift);
}
