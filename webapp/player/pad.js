// A pad to draw a shape on, in any number of strokes. Once they enclose one, a finger scrolls the
// page as it does anywhere else, until "Draw more" is pressed.
import { html, rebuilding, svg } from "./dom.js";
import { drag, tenths } from "./drag.js";

function build(root, _, first) {
  const versions = [...first.strokes.keys(), first.strokes.length].map((count) =>
    first.strokes.slice(0, count),
  );
  let [stroke, closed, more] = [null, false, false];
  const strokes = () => versions.at(-1);
  const scrolls = () => closed && !more && strokes().length > 0;

  const drawing = svg("svg", { viewBox: "0 0 300 300", role: "img", "aria-label": "Drawing pad" });
  const hint = svg("text", { x: 150, y: 155 }, "Draw a closed line");
  const ink = svg("path");
  drawing.append(hint, ink);
  const press = (label, onclick) => html("button", { type: "button", onclick }, label);
  const undo = press("Undo", () => send(versions.pop()));
  const clear = press("Clear", () => send(versions.push([])));
  const resume = press("Draw more", () => show((more = !more)));
  resume.className = "resume";

  function show() {
    const all = stroke ? [...strokes(), stroke] : strokes();
    ink.setAttribute("d", all.map((points) => `M${points.join(" ")}h0`).join(""));
    hint.style.display = all.length ? "none" : "";
    undo.disabled = versions.length < 2;
    clear.disabled = !strokes().length;
    resume.disabled = !closed;
    resume.setAttribute("aria-pressed", more);
    drawing.classList.toggle("scrolls", scrolls());
  }
  function send() {
    root.send("strokes", strokes());
    show();
  }
  drag(drawing, drawing, {
    start: (event) => !(event.pointerType === "touch" && scrolls()) && Boolean((stroke = [])),
    move: ({ x, y }) => show(stroke.push(tenths(x, y))),
    release() {
      const drawn = stroke;
      stroke = null;
      if (drawn.length < 2) return show();
      more = false;
      send(versions.push([...strokes(), drawn]));
    },
    cancel: () => show((stroke = null)),
  });
  const tools = html("div", { class: "tools" }, undo, clear, resume);
  root.append(html("div", { class: "freehand" }, drawing, tools));
  return (data) => show((closed = data.closed));
}

const mount = rebuilding(build);
export default mount;
