// One pointer dragged over a drawing, in the drawing's own units.
import { pointIn } from "./dom.js";

// `start` may refuse a drag by returning false. One that the browser takes over, to scroll or to
// zoom, ends in `cancel`; any other ends in `release`.
export function drag(element, drawing, { start, move, release, cancel = release }) {
  let pointer = null;
  const ending = (then) => (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    then();
  };
  element.onpointerdown = (event) => {
    if (pointer !== null || event.button !== 0 || start?.(event) === false) return;
    element.setPointerCapture((pointer = event.pointerId));
    move(pointIn(drawing, event));
  };
  element.onpointermove = (event) => event.pointerId === pointer && move(pointIn(drawing, event));
  element.onpointerup = ending(release);
  element.onpointercancel = ending(cancel);
}

export const tenths = (...values) => values.map((value) => Math.round(value * 10) / 10);
