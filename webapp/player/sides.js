// One of the two shapes: its sides coloured by the path, and lit by the move being explained.
import { markup, svg } from "./dom.js";
import { runOf } from "./moves.js";

// The point at a place on a line of points: 2.5 is halfway along its third side.
export function pointAt(points, place) {
  const [from, to] = [points[Math.floor(place)], points[Math.ceil(place)]];
  return from.map((value, axis) => value + (place % 1) * (to[axis] - value));
}

export function shapeSides(data, side) {
  const { drawing: source, points } = data.strings[side];
  const drawing = markup(source);
  const symbols = [...drawing.querySelectorAll(".symbol")];
  const numbers = [...drawing.querySelectorAll(".number")];
  const [merged, cut] = ["merged", "cut"].map((name) => svg("polyline", { class: name }));
  drawing.append(merged, cut);
  drawing.querySelector(".name").classList.add(`of-${"ab"[side]}`);
  const within = (move, s) => Boolean(move) && move.source[side] <= s && s < move.target[side];

  // A stroke across this shape's one side, which divides it as the other's two sides divide.
  function across(move) {
    const [first, both] = data.strings[1 - side].runs[move.source[1 - side]];
    const [x, y] = pointAt(points, move.source[side] + first.share / both.share);
    const [from, to] = points.slice(move.source[side]);
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    return [14, -14].map((reach) => [x - reach * Math.sin(angle), y + reach * Math.cos(angle)]);
  }

  return {
    drawing,
    colour(moves) {
      symbols.forEach((symbol, s) => {
        const move = moves.find((move) => within(move, s));
        symbol.style.stroke = move?.colour ?? "";
        symbol.classList.toggle("matched", Boolean(move?.colour));
        symbol.classList.toggle("dropped", Boolean(move) && !move.colour);
        symbol.classList.toggle("skipped", moves.length > 0 && !move);
      });
    },
    light(move) {
      drawing.classList.toggle("lighting", Boolean(move));
      symbols.forEach((symbol, s) => symbol.classList.toggle("lit", within(move, s)));
      for (const number of numbers) number.classList.toggle("named", within(move, number.dataset.side));
      const many = move?.span[side] > 1;
      const line = move?.name === "merge" && many ? runOf(data, move, side).line : [];
      merged.setAttribute("points", line.join(" "));
      cut.setAttribute("points", (move?.name === "split" && !many ? across(move) : []).join(" "));
    },
  };
}
