// What each step of the table player did, in a plain sentence. Each is a list of text and elements.
import { html } from "./dom.js";
import { movesInto, pathCount, runOf, valueOf } from "./moves.js";

export const cellName = ([i, j]) => `D(${i},${j})`;

export function symbolsName({ source, target, span }, side) {
  const numbers = span[side] > 1 ? `${source[side] + 1}–${target[side]}` : target[side];
  return html("span", { class: `of-${"ab"[side]}` }, "AB"[side], html("sub", {}, numbers));
}

// A template whose values may be elements, or lists of them.
const say = (texts, ...values) => texts.flatMap((text, n) => [text, values[n] ?? []].flat());
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function deed(data, move) {
  const [a, b] = [0, 1].map((side) => symbolsName(move, side));
  // Where symbols have features, the labels are not what is compared.
  const told = (side) => (data.features.length ? "" : ` (${runOf(data, move, side).label})`);
  const verb = (word) => html("b", { class: move.kind }, word);
  const [k, q] = move.span;
  switch (move.name) {
    case "delete":
      return say`${verb("delete")} ${a}${told(0)}`;
    case "insert":
      return say`${verb("insert")} ${b}${told(1)}`;
    case "split":
      return say`${verb("split")} ${k > 1 ? b : a} in two, to match ${k > 1 ? a : b}`;
    case "merge":
      if (k > 1 && q > 1) return say`${verb("merge")} ${a} into one side, ${b} too, and match them`;
      return say`${verb("merge")} ${k > 1 ? a : b} into one side, to match ${k > 1 ? b : a}`;
    default:
      if (!move.cost) return say`${verb("keep")} ${a}${told(0)} as ${b}`;
      return say`${verb("change")} ${a}${told(0)} into ${b}${told(1)}`;
  }
}

export function cellSentence(data, cell) {
  const [best, ...others] = movesInto(data, cell);
  if (!best && cell[1]) return say`A path may start at any symbol of B, so ${cellName(cell)} is 0.`;
  if (!best) return ["Turning none of A into none of B takes no edit, so D(0,0) is 0."];
  const ties = others.filter((move) => move.optimal).length;
  const way = ties ? `One of ${ties + 1} cheapest ways` : `The ${others.length ? "cheapest" : "only"} way`;
  const adds = best.cost ? best.written(best.cost) : "nothing";
  return [
    ...say`${cellName(cell)} is ${valueOf(data, cell)}. ${way} there is to ${deed(data, best)}, `,
    `which adds ${adds} to ${cellName(best.source)}.`,
  ];
}

export const fullSentence = (data) =>
  ` The table is full, and ${cellName(data.end)} holds the distance.`;

export function traceSentence(data, move) {
  const [from, to] = [move.source, move.target].map(cellName);
  return say`${to} took its value from ${from}. The move between them is to ${deed(data, move)}.`;
}

export function tracedSentence(data, path) {
  const which = pathCount(data) > 1n ? "one of the cheapest ways" : "the cheapest way";
  return [
    `The path leads back to ${cellName(path[0].source)}. Read forwards, it is ${which} to turn A ` +
      `into ${goal(data, path)}, in ${counted(path.length, "move")}. Step on to see the edits made.`,
  ];
}

export function editSentence(data, path, done) {
  const move = path[done - 1];
  const price = move.cost ? `That costs ${move.written(move.cost)}` : "That is free";
  const total = move.written(move.total);
  const sum =
    done < path.length ? `${total} so far.` : `A has become ${goal(data, path)}, for ${total} in all.`;
  return say`Move ${done} of ${path.length}: ${deed(data, move)}. ${price}; ${sum}`;
}

function goal(data, path) {
  const used = data.end[1] - path[0].source[1];
  return used < data.strings[1].runs.length ? "a stretch of B" : "B";
}
