// One cell explained: its candidates, ranked, and the formula with its numbers in it.
import { button, html, svg } from "./dom.js";
import { runOf } from "./moves.js";
import { cellName, symbolsName } from "./sentences.js";

export function formula(data, move) {
  const { terms, written, kind } = move;
  const absent = { label: "λ", share: "0" };
  const runs = { a: runOf(data, move, 0) ?? absent, b: runOf(data, move, 1) ?? absent };
  const applies = (name, t) =>
    terms[t] > 0 || (name in data.formulas && name !== (kind === "change" ? "gap" : "direction"));
  const used = data.terms.map((name, t) => [name, t]).filter(([name, t]) => applies(name, t));
  const symbols = used.map(([name]) =>
    (data.formulas[`${move.name} ${name}`] ?? data.formulas[name] ?? name).replace(
      /\{(.)\.(\w+)\}/g,
      (_, side, fact) => runs[side][fact],
    ),
  );
  const numbers = [move.before, ...used.map(([, t]) => terms[t])].map(written).join(" + ");
  const equals = terms.reduce((sum, term) => sum + term) === move.cost ? "=" : "≈"; // Each number is rounded.
  return [
    html("span", {}, [cellName(move.source), ...symbols].join(" + ")),
    " ",
    html("span", {}, `= ${numbers} ${equals} `, html("b", {}, written(move.total))),
  ];
}

export function candidateList(moves, choose) {
  const row = (move, rank) => {
    const point = () => choose(rank);
    const [a, b] = move.span.map((count, side) => count > 0 && symbolsName(move, side));
    const name = html(
      "button",
      { type: "button", onfocus: point, onclick: point },
      ...[html("span", { class: move.kind }, move.name), " ", a, a && b && "→", b],
    );
    return html(
      "tr",
      { class: move.optimal ? "optimal" : "", onpointerenter: point },
      html("td", {}, move.optimal ? "✓" : rank + 1),
      html("td", {}, name),
      html("td", {}, cellName(move.source)),
      html("td", {}, move.written(move.total)),
    );
  };
  const about = { class: "candidates", "aria-label": "Offers, best first" };
  return html("table", about, ...moves.map(row));
}

// Every merge into a cell: k symbols of A down, q of B across.
export function blockTable(moves, { places, totals }) {
  const best = new Set(moves.filter((move) => move.optimal).map((move) => `${move.span}`));
  const entry = (k) => (total, q) =>
    html(
      "td",
      { class: best.has(`${k + 1},${q + 1}`) ? "optimal" : "" },
      (total / 10 ** places).toFixed(places),
    );
  const table = html(
    "table",
    { class: "block" },
    html("caption", {}, "Merging k of A with q of B"),
    html("tr", {}, html("th", {}, "k\\q"), ...totals[0].map((_, q) => html("th", {}, q + 1))),
    ...totals.map((row, k) => html("tr", {}, html("th", {}, k + 1), ...row.map(entry(k)))),
  );
  // The style sheet sizes the type so that the widest row fits.
  const widths = totals[0].map((_, q) => Math.max(...totals.map((row) => `${row[q]}`.length)));
  const ems = widths.reduce((sum, digits) => sum + 0.62 * Math.max(digits, places + 1) + 0.7, 2.2);
  return html("div", { class: "merges", style: `--ems: ${ems}` }, table);
}

// A block too large for the explanation opens over the page.
export function blockSheet(moves, block) {
  const sheet = html("div", { class: "enlarged", popover: "", tabindex: 0 });
  const close = button("Close", "Close", () => sheet.hidePopover());
  sheet.append(close, blockTable(moves, block));
  return sheet;
}

// The features of the two symbols that a change into a cell compares, as pairs of bars.
export function featureBars(data, [i, j]) {
  const group = ({ kind, bars, signed }) => {
    const count = bars[0][0].length;
    const [width, height] = [10 * count, signed ? 200 : 100];
    const both = [bars[0][i - 1], bars[1][j - 1]].map((values, side) =>
      svg("path", {
        class: `of-${"ab"[side]}`,
        d: values.map((value, f) => `M${10 * f + 1 + 4 * side} 0v${-value}h4V0z`).join(""),
      }),
    );
    const drawing = svg(
      "svg",
      { viewBox: `0 -100 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { class: "zero", d: `M0 0H${width}` }),
      ...both,
    );
    const figure = html("figure", {}, drawing, html("figcaption", {}, kind));
    figure.style.flexGrow = count;
    return figure;
  };
  const change = { target: [i, j], span: [1, 1] };
  const [a, b] = [0, 1].map((side) => symbolsName(change, side));
  const heading = html("p", {}, "What a change compares: ", a, " and ", b);
  return html("div", { class: "features" }, heading, ...data.features.map(group));
}
