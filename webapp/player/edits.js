// A path's edits performed: A's outline turns into B's, beside the two strings aligned.
// The outline is that of `Correspondence.edited`: B so far, the piece in hand, the rest of A.
import { html, refill, svg } from "./dom.js";
import { labelsOf } from "./moves.js";
import { pointAt } from "./sides.js";

const EDIT_TIME = 600; // Milliseconds.

const movedTo = (points, [x, y]) =>
  points.map(([u, v]) => [u - points[0][0] + x, v - points[0][1] + y]);

export function editStage(data, goToMove) {
  const [a, b] = data.morph.paths;
  const names = ["goal of-b", "rest of-a", "made of-b", "was", "piece"];
  const [goal, rest, made, was, piece] = names.map((name) => svg("polyline", { class: name }));
  const [start, pen] = [svg("circle", { class: "start", r: 7 }), svg("circle", { r: 5 })];
  const about = { class: "morph", role: "img", "aria-label": "A's outline, being edited into B's" };
  const drawing = svg("svg", about, goal, rest, made, was, piece, start, pen);
  const strings = html("div", { class: "aligned", role: "group", "aria-label": "The strings, aligned" });
  const key = html(
    "p",
    { class: "key" },
    ...[html("b", { class: "of-a" }, "A"), " still to edit, ", html("b", { class: "of-b" }, "B"), " so far"],
  );
  let [path, shown, frame] = [null, 0, null];

  // The three parts of the outline while a move is `share` done.
  function outline({ source, target }, share) {
    const done = movedTo(b.slice(path[0].source[1], source[1] + 1), a[0]);
    const places = data.morph.pairs[[...source, ...target]] ?? [source, target];
    const blend = places.map(([onA, onB]) => {
      const [from, to] = [pointAt(a, onA), pointAt(b, onB)];
      return from.map((value, axis) => value + share * (to[axis] - value));
    });
    const inHand = movedTo(blend, done.at(-1));
    return [done, inHand, movedTo(a.slice(target[0]), inHand.at(-1))];
  }
  const draw = (line, points) => line.setAttribute("points", points.join(" "));
  const put = (dot, [x, y]) => Object.entries({ cx: x, cy: y }).forEach((at) => dot.setAttribute(...at));

  function column(move, n) {
    const [over, under] = [0, 1].map((side) => {
      // Where symbols have features, their labels are not what is compared: numbers name them.
      const names = labelsOf(data, side).map((label, s) => (data.features.length ? s + 1 : label));
      const labels = names.slice(move.source[side], move.target[side]);
      return html("span", { class: `of-${"ab"[side]}` }, labels.join(" ") || "–");
    });
    const cost = html("small", {}, move.cost ? move.written(move.cost) : "0");
    const pressed = { type: "button", class: move.kind, title: move.name, onclick: () => goToMove(n + 1) };
    return html("button", pressed, over, under, cost);
  }
  function take(moves) {
    [path, shown] = [moves, 0];
    const points = [...a, ...path.flatMap((move) => outline(move, 1).flat())];
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((end) => points.reduce((far, at) => end(far, at[axis]), a[0][axis])),
    );
    drawing.setAttribute("viewBox", [left - 14, top - 14, right - left + 28, bottom - top + 28]);
    draw(goal, movedTo(b.slice(path[0].source[1], data.end[1] + 1), a[0]));
    put(start, a[0]);
    const heads = ["A", "B", "cost"].map((name) => html(name.length > 1 ? "small" : "b", {}, name));
    refill(strings, html("div", {}, ...heads), ...path.map(column));
  }

  // Show `moves` with the first `done` made. The next one is seen to happen.
  function show(moves, done) {
    if (moves !== path) take(moves);
    if (done === shown) return;
    const move = path[done - 1];
    const glide = done === shown + 1 && !matchMedia("(prefers-reduced-motion)").matches;
    shown = done;
    for (const part of [was, piece, pen]) part.dataset.kind = move.kind;
    draw(was, outline(move, 0)[1]);
    const began = performance.now();
    const tick = (now) => {
      const time = glide ? Math.min(Math.max(now - began, 0) / EDIT_TIME, 1) : 1;
      const parts = outline(move, time * time * (3 - 2 * time));
      [made, piece, rest].forEach((line, n) => draw(line, parts[n]));
      put(pen, parts[1].at(-1));
      if (time < 1) frame = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(frame);
    tick(began);
    [...strings.children].forEach((element, n) => {
      element.classList.toggle("done", n > 0 && n <= done);
      element.setAttribute("aria-current", n === done);
    });
    strings.scrollTop = strings.children[done].offsetTop - strings.clientHeight / 3;
  }

  const element = html("div", { class: "edits" }, drawing, key, strings);
  return { element, show, rewind: () => (shown = 0) };
}
