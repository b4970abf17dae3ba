// The moves of a table as `views/playback.py` sends them, and its optimal paths by number.

// The ways into a cell, best first. Costs are whole units, which `written` turns into text.
export function movesInto(data, [i, j]) {
  const places = data.places[i][j];
  const written = (units) => {
    const value = units / 10 ** places;
    return data.exact ? String(value) : value.toFixed(places);
  };
  return data.candidates[i][j].map(([k, q, optimal, total, before, ...terms]) => ({
    kind: k && q ? "change" : k ? "delete" : "insert",
    name: data.moves[[k, q]] ?? "merge",
    span: [k, q],
    source: [i - k, j - q],
    target: [i, j],
    cost: total - before,
    optimal,
    total,
    before,
    terms,
    written,
  }));
}

export function valueOf(data, cell) {
  const [best] = movesInto(data, cell);
  return best ? best.written(best.total) : "0";
}

export const pathCount = (data) => BigInt(data.ways[data.end]);

// The same path as `Alignment.along(number)`, from its first move to its last.
export function pathByNumber(data, number) {
  const path = [];
  for (let cell = data.end, best; (best = movesInto(data, cell)).length; cell = path[0].source) {
    while (number >= BigInt(data.ways[best[0].source]))
      number -= BigInt(data.ways[best.shift().source]);
    path.unshift(best[0]);
  }
  path
    .filter((move) => move.kind === "change")
    .forEach((move, n) => (move.colour = data.colours[Math.floor(n / data.band) % data.colours.length]));
  return path;
}

// What a move consumes of A (side 0) or B (side 1), taken as one.
export const runOf = (data, move, side) =>
  move.span[side] ? data.strings[side].runs[move.source[side]][move.span[side] - 1] : null;

export const labelsOf = (data, side) => data.strings[side].runs.map(([symbol]) => symbol.label);
