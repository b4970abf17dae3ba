// Pointing on a photo: a tap, a box, or a brush that adds or takes away. A mark stays on show, and
// is sent again with each later one, until the server says that it is done.
import { html, markup, rebuilding, svg } from "./dom.js";
import { drag, tenths } from "./drag.js";

const TAP = 8; // A pointer that moves less far on screen, in pixels, has tapped.
const HINTS = {
  point: "Tap the object, or drag a box round it.",
  scene: "Drag a box round all that belongs to the scene, or tap one clump to keep only that.",
  in: "Paint over what the outline has left out.",
  out: "Paint over what is not part of the object.",
};

function build(root, { ground, brushes, scene }) {
  const drawing = markup(ground);
  const whole = drawing.getAttribute("viewBox");
  const [, , width, height] = whole.split(" ").map(Number);
  const [overlay, sketches] = [svg("g", { class: "overlay" }), svg("g")];
  drawing.append(overlay, sketches);
  let [tool, pending, points, sketch, last, steps] = ["point", [], [], null, 0, 0];

  const press = (label, onclick) => html("button", { type: "button", onclick }, label);
  const hint = html("p", { class: "hint", role: "status" });
  const size = html("input", { type: "range", min: 3, max: 40, value: 12 });
  const sizing = html("label", {}, "Size", size);
  const tools = Object.entries({
    point: "Tap or box",
    ...(brushes && { in: "Brush in", out: "Brush out" }),
  }).map(([name, label]) => [name, press(label, () => show((tool = name)))]);
  const undo = press("Undo", () => send({ kind: "undo" }));
  const reset = press("Start again", () => send({ kind: "reset" }));
  const zoom = press("Zoom", () => show(drawing.setAttribute("viewBox", zoomed() ? whole : near())));
  const zoomed = () => drawing.getAttribute("viewBox") !== whole;
  const pixel = () => 1 / drawing.getScreenCTM().a;

  function near() {
    const box = overlay.querySelector(".chosen").getBBox();
    const margin = 0.2 * Math.max(box.width, box.height);
    return [box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin];
  }
  function show() {
    for (const [name, button] of tools) button.setAttribute("aria-pressed", name === tool);
    zoom.setAttribute("aria-pressed", zoomed());
    zoom.disabled = !zoomed() && !overlay.querySelector(".chosen");
    undo.disabled = reset.disabled = !steps && !pending.length;
    sizing.hidden = tool === "point";
    drawing.setAttribute("aria-busy", pending.length > 0);
    const words = HINTS[scene && tool === "point" ? "scene" : tool];
    hint.textContent = pending.length ? "Finding the outline…" : words;
  }
  function send(says, element) {
    pending.push({ number: (last = Math.max(last + 1, Date.now())), says, element });
    root.send(
      "marks",
      pending.map(({ number, says }) => ({ number, says })),
    );
    show();
  }

  drag(drawing, drawing, {
    start() {
      points = [];
      sketch = sketches.appendChild(svg("path", { class: tool === "point" ? "box" : tool }));
      if (tool !== "point") sketch.style.strokeWidth = 2 * size.value * pixel();
    },
    move({ x, y }) {
      const within = (value, side) => Math.min(Math.max(value, 0), side - 1);
      points.push(tenths(within(x, width), within(y, height)));
      const [[x0, y0], [x1, y1]] = [points[0], points.at(-1)];
      const path = tool === "point" ? `M${x0} ${y0}H${x1}V${y1}H${x0}z` : `M${points.join(" ")}h0`;
      sketch.setAttribute("d", path);
    },
    release() {
      const [from, to] = [points[0], points.at(-1)];
      const sides = from.map((value, axis) => Math.abs(to[axis] - value) / pixel());
      if (tool !== "point") {
        const radius = size.value * pixel();
        send({ kind: "brush", points, radius, inside: tool === "in" }, sketch);
      } else if (Math.max(...sides) < TAP) {
        sketch.setAttribute("class", "spot");
        sketch.setAttribute("d", `M${from}h0`);
        send({ kind: "at", at: from }, sketch);
      } else if (Math.min(...sides) >= TAP) send({ kind: "box", box: [...from, ...to] }, sketch);
      else sketch.remove();
    },
    cancel: () => sketch.remove(),
  });

  const buttons = tools.map(([, button]) => button);
  const bar = html("div", { class: "tools" }, ...buttons, undo, reset, zoom, sizing);
  drawing.style.aspectRatio = `${width} / ${height}`;
  root.append(html("div", { class: "pointing" }, bar, hint, drawing));
  return (data) => {
    overlay.replaceChildren(...markup(data.overlay).children);
    pending.filter(({ number }) => number <= data.done).forEach(({ element }) => element?.remove());
    pending = pending.filter(({ number }) => number > data.done);
    [steps, last] = [data.steps, Math.max(last, data.done)];
    show();
  };
}

const mount = rebuilding(build);
export default mount;
