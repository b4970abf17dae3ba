// The table itself: what is filled, the path, a cell's sources, and a view close enough to read.
import { html, markup, pointIn, svg } from "./dom.js";
import { labelsOf, valueOf } from "./moves.js";

const [LEGIBLE, CLOSE] = [10.5, 14]; // Pixels of type: the least that can be read, and zoomed in.

export function tableGrid(data) {
  const [rows, columns] = [data.places.length, data.places[0].length];
  const [width, height] = data.cell;
  const [right, bottom, scale] = [columns * width, rows * height, CLOSE / data.typeSize];
  const drawing = markup(data.table);
  const whole = drawing.getAttribute("viewBox");
  const curtain = svg("path", { class: "curtain" });
  const [trace, marks] = [svg("g", { class: "trace" }), svg("g")];
  drawing.append(curtain, trace, marks);
  const element = html("div", { class: "table", tabindex: -1 }, drawing);
  element.style.setProperty("--across", `${width * scale}px`);
  element.style.setProperty("--down", `${height * scale}px`);
  const zoom = html("button", { type: "button", hidden: "", onclick: () => view((wish = !zoomed)) });
  let [zoomed, wish, followed] = [false, null, [0, 0]];

  const box = ([i, j], name, down = 1, across = 1) =>
    svg("rect", {
      class: name,
      x: j * width,
      y: i * height,
      width: across * width,
      height: down * height,
    });
  const centre = ([i, j]) => `${(j + 0.5) * width} ${(i + 0.5) * height}`;
  const link = (move, name) =>
    svg("path", { class: `${name} ${move.kind}`, d: `M${centre(move.source)}L${centre(move.target)}` });

  // Zoomed in, the margins stay in sight while the cells scroll.
  function margin(side) {
    const heading = (label, n) =>
      html("div", {}, html("span", {}, n), html("b", { class: `of-${"ab"[side]}` }, label));
    const name = side ? "across" : "down";
    return html("div", { class: name }, ...["", ...labelsOf(data, side)].map(heading));
  }
  function writtenValues() {
    const text = (i, j) =>
      svg(
        "text",
        { x: (j + 0.5) * width, y: (i + 0.68) * height },
        Number(valueOf(data, [i, j])).toFixed(data.decimals),
      );
    const values = svg("g", { class: "values", fill: "currentColor", "font-size": data.typeSize });
    data.places.forEach((row, i) => values.append(...row.map((_, j) => text(i, j))));
    return values;
  }
  const written = drawing.querySelector(".values") !== null;
  function view(close) {
    zoomed = close;
    if (close && element.children.length === 1)
      element.append(margin(0), margin(1), html("div", { class: "corner" }));
    if (close && !drawing.querySelector(".values")) curtain.before(writtenValues());
    element.classList.toggle("zoomed", close);
    element.tabIndex = close ? 0 : -1;
    drawing.setAttribute("viewBox", close ? `0 0 ${right} ${bottom}` : whole);
    drawing.style.width = close ? `${right * scale}px` : "";
    drawing.style.strokeWidth = close ? 3 : data.stroke;
    zoom.textContent = close ? "Whole table" : "Zoom in to the values";
    follow(followed);
  }
  new ResizeObserver(() => {
    const [, , across, down] = whole.split(" ");
    const room = parseFloat(getComputedStyle(element).maxHeight);
    const type = Math.min(element.offsetWidth / across, room / down) * data.typeSize;
    const crowded = !written || type < LEGIBLE;
    element.classList.toggle("crowded", crowded);
    element.classList.toggle("dense", !written);
    zoom.hidden = !crowded;
    view(crowded && (wish ?? written));
  }).observe(element);

  // Scroll just enough to show a cell with its neighbours.
  function follow([i, j]) {
    followed = [i, j];
    const nearest = (now, at, size, room) =>
      Math.min(Math.max(now, (at + 4) * size - room), (at - 2) * size);
    if (!zoomed) return;
    element.scrollLeft = nearest(element.scrollLeft, j, width * scale, element.clientWidth);
    element.scrollTop = nearest(element.scrollTop, i, height * scale, element.clientHeight);
  }

  return {
    element,
    drawing,
    zoom,
    follow,
    wide: right > 2 * bottom || (written && right > 900),
    fill([i, j]) {
      const [x, y] = [(j + 1) * width, i * height];
      curtain.setAttribute("d", `M${x} ${y}H${right}V${bottom}H0V${y + height}H${x}z`);
    },
    trace(moves) {
      const steps = moves.flatMap((move) => [link(move, "link"), box(move.source, "cell")]);
      trace.replaceChildren(...steps, ...(moves.length ? [box(data.end, "cell")] : []));
    },
    // Mark a cell, the sources of some of its moves, and the one `chosen`.
    mark(cell, moves, chosen) {
      const reach = data.merges && moves.length > 1 ? [box([0, 0], "reach", ...cell)] : [];
      const sources = moves.map((move) =>
        box(move.source, `source ${move.kind} ${move === chosen ? "chosen" : ""}`),
      );
      const arrow = chosen ? [link(chosen, "from")] : [];
      marks.replaceChildren(...reach, ...sources, ...arrow, box(cell, "current"));
    },
    cellAt(event) {
      const { x, y } = pointIn(drawing, event);
      const [i, j] = [Math.floor(y / height), Math.floor(x / width)];
      return data.places[i]?.[j] === undefined ? null : [i, j];
    },
  };
}
