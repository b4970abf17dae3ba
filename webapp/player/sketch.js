// Vertices to drag. Their points go to the server on release.
import { html, markup, rebuilding, svg } from "./dom.js";
import { drag } from "./drag.js";

const NUDGES = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };

function handles(root, drawing, guide, points) {
  points.forEach(([cx, cy], number) => {
    const label = `Vertex ${number + 1}: drag it, or use the arrow keys`;
    const handle = svg("circle", {
      class: "handle",
      cx,
      cy,
      r: 13,
      tabindex: 0,
      role: "button",
      "aria-label": label,
    });
    function move({ x, y }) {
      points[number] = [x, y];
      handle.setAttribute("cx", x);
      handle.setAttribute("cy", y);
      guide.setAttribute("points", points.join(" "));
      root.held = number;
    }
    const release = () => root.send("points", points);
    drag(handle, drawing, { move, release });
    handle.onkeydown = (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      move({
        x: points[number][0] + NUDGES[event.key][0],
        y: points[number][1] + NUDGES[event.key][1],
      });
      release();
    };
    drawing.append(handle);
    if (root.held === number) handle.focus({ preventScroll: true });
  });
}

function build(root, { panel, points }) {
  const drawing = markup(panel);
  const guide = drawing.appendChild(svg("polyline", { class: "guide" }));
  root.append(html("div", { class: "sketch" }, drawing));
  handles(root, drawing, guide, points);
}

const mount = rebuilding(build);
export default mount;
