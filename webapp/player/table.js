// The table player: the fill, the traceback, then the edits, linked to both shapes and the formula.
// Shared links hold step numbers: one for each cell, then one for each move back, and each edit.
import { button, html, rebuilding, refill } from "./dom.js";
import { editStage } from "./edits.js";
import { blockSheet, blockTable, candidateList, featureBars, formula } from "./explanation.js";
import { tableGrid } from "./grid.js";
import { downloadMenu } from "./menu.js";
import { movesInto, pathByNumber, pathCount, valueOf } from "./moves.js";
import { cellName, cellSentence, editSentence, fullSentence } from "./sentences.js";
import { tracedSentence, traceSentence } from "./sentences.js";
import { shapeSides } from "./sides.js";
import { icon, register, transport } from "./transport.js";

function build(root, data, { key, position, files }) {
  const columns = data.places[0].length;
  const filled = data.places.length * columns - 1; // The step at which the fill is complete.
  const [linkedStep, linkedPath, ...linkedCell] = position ?? [];
  const count = pathCount(data);
  const grid = tableGrid(data);
  const shapes = [0, 1].map((side) => shapeSides(data, side));
  const edits = editStage(data, (move) => controls.seek(traced() + move));
  const sentence = html("p", { class: "sentence", "aria-live": "polite" });
  const [status, ties] = [html("p", { class: "status" }), html("span")];
  const about = { class: "explanation", role: "group", "aria-label": "Explanation" };
  const explanation = html("div", about);
  let pathNumber = BigInt(linkedPath ?? data.path) % count;
  let path = pathByNumber(data, pathNumber);
  // Each is a cell, with the move into it to start from: the step's, the clicked, the one shown.
  let [current, pinned, shown] = [null, null, null];

  const traced = () => filled + path.length;
  const last = () => traced() + path.length;

  function show(step) {
    const at = Math.min(step, filled);
    const cell = [Math.floor(at / columns), at % columns];
    const back = path.slice(Math.max(traced() - Math.max(step, filled), 0));
    grid.fill(cell);
    grid.trace(back);
    for (const shape of shapes) shape.colour(back);
    const outcome = `Distance ${valueOf(data, data.end)}, similarity ${data.similarity}`;
    status.textContent = step >= traced() ? outcome : back.length ? "Tracing back" : "Filling the table";
    ties.textContent = pathName(pathNumber, count);
    if (step > traced()) {
      const done = step - traced();
      current = { ...into(path[done - 1]), words: editSentence(data, path, done), done };
    } else if (back.length && step === traced())
      current = { ...into(path.at(-1)), words: tracedSentence(data, path), quiet: true };
    else if (back.length) current = { ...into(back[0]), words: traceSentence(data, back[0]) };
    else {
      const ending = step === filled ? fullSentence(data) : "";
      current = { cell, words: [...cellSentence(data, cell), ending] };
    }
    if (!current.done) edits.rewind();
    pinned = null;
    explain(current);
    grid.follow(current.cell);
  }
  const into = (move) => ({ cell: move.target, source: move.source });

  // A `quiet` cell leaves the shapes' colours alone. One with moves `done` shows the edits.
  function explain(what) {
    const { cell, source, quiet, done, words } = (shown = what);
    const moves = movesInto(data, cell);
    const worked = html("p", { class: "formula" }, "A path starts here, at no cost.");
    const list = candidateList(moves, (rank) => choose(rank, false));
    function choose(rank, hush) {
      const move = hush ? undefined : moves[rank];
      if (moves.length) worked.replaceChildren(...formula(data, moves[rank]));
      [...list.rows].forEach((row, r) => row.classList.toggle("chosen", r === rank));
      grid.mark(cell, hush || done ? [] : moves, move);
      for (const shape of shapes) shape.light(move);
    }
    const title = html("p", { class: "title" }, `${cellName(cell)} = ${valueOf(data, cell)}`);
    if (moves.length > 1) title.append(html("span", {}, ", the least of its offers"));
    const bars = data.features.length > 0 && cell.every(Boolean) && featureBars(data, cell);
    refill(explanation, title, worked, html("div", { class: "lists" }, list, merges(cell), bars));
    sentence.replaceChildren(...(words ?? cellSentence(data, cell)));
    choose(Math.max(moves.findIndex((move) => `${move.source}` === `${source}`), 0), quiet);
    if (Boolean(done) !== root.classList.contains("editing") && root.querySelector(".stage :focus"))
      root.focus({ preventScroll: true });
    root.classList.toggle("editing", Boolean(done));
    if (done) edits.show(path, done);
  }

  function merges(cell) {
    const size = cell[0] * cell[1];
    if (!data.merges || size < 2) return null;
    if (data.blocks[cell]) return blockTable(movesInto(data, cell), data.blocks[cell]);
    const label = `Show all ${size} merges`;
    return root.send && button(label, label, () => root.send("block", cell));
  }

  function pin(cell) {
    pinned = data.places[cell?.[0]]?.[cell?.[1]] === undefined ? null : { cell };
    explain(pinned ?? current);
  }
  grid.drawing.onpointermove = (event) => {
    if (event.pointerType === "touch") return;
    const cell = grid.cellAt(event);
    const what = cell ? { cell } : (pinned ?? current);
    const same = cell ? `${cell}` === `${shown.cell}` && shown !== current : what === shown;
    if (!same) explain(what);
  };
  grid.drawing.onpointerleave = () => explain(pinned ?? current);
  grid.drawing.onclick = (event) => pin(grid.cellAt(event));

  function leap(step, way) {
    if (step + way <= filled) return Math.min(step + way * columns, filled);
    const stops = [filled, traced(), last()];
    return (way > 0 ? stops.find((s) => s > step) : stops.findLast((s) => s < step)) ?? step;
  }
  const controls = transport(root, {
    last,
    show,
    leap,
    leapName: "row",
    pace: (step) => (step < filled ? Math.max(2, filled / 30) : Math.max(0.8, path.length / 20)),
    chapters: { Fill: () => 0, "Trace back": () => filled + 1, Edit: () => traced() + 1 },
  });
  const otherPath = (way) => () => {
    pathNumber = (pathNumber + way + count) % count;
    path = pathByNumber(data, pathNumber);
    controls.seek(traced());
  };
  const walker = [
    button("Previous optimal path", icon("back"), otherPath(-1n)),
    ties,
    button("Next optimal path", icon("forward"), otherPath(1n)),
  ];
  const menu = downloadMenu(root, files, () => String(pathNumber));
  root.classList.add("player");
  root.classList.toggle("wide", grid.wide);
  root.classList.toggle("input-first", data.inputFirst);
  root.append(
    controls.bar,
    sentence,
    html(
      "div",
      { class: data.merges || data.features.length ? "stage detailed" : "stage" },
      grid.element,
      html("div", { class: "shapes" }, ...shapes.map((shape) => shape.drawing)),
      explanation,
      edits.element,
    ),
    html(
      "div",
      { class: "footer" },
      status,
      grid.zoom,
      count > 1n && html("div", { class: "ties", "aria-live": "polite" }, ...walker),
      ...menu.elements,
    ),
  );
  controls.open(linkedStep, traced());
  pin(position?.length ? linkedCell.map(Number) : data.pinned);
  grid.follow(shown.cell);
  register(key, root, () => [Number(root.dataset.step), pathNumber, ...(pinned?.cell ?? [])]);

  return ({ block, file }) => {
    menu.receive(file);
    if (!block) return;
    pin(block.cell);
    const sheet = root.appendChild(blockSheet(movesInto(data, block.cell), block));
    sheet.ontoggle = (event) => {
      if (event.newState === "open") return;
      sheet.remove();
      root.focus({ preventScroll: true });
    };
    sheet.showPopover();
  };
}

// Past a trillion, a count is given by its size, and a path is counted from the nearer end.
function pathName(number, count) {
  const inFull = (n) => n.toLocaleString("en");
  if (count < 10n ** 12n) return `Path ${inFull(number + 1n)} of ${inFull(count)}`;
  const size = `over 10^${`${count - 1n}`.length - 1}`;
  if (number < count / 2n) return `Path ${inFull(number + 1n)} of ${size}`;
  return `Path ${inFull(count - number)} from the end, of ${size}`;
}

const mount = rebuilding(build);
export default mount;
