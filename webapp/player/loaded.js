// Our own list of what is loaded. A row has a name, a note on it, and buttons that send their
// action with the row's id.
import { button, html, rebuilding } from "./dom.js";

function build(root, { rows }) {
  const items = rows.map(({ id, name, note, is_problem: isProblem, actions }) => {
    const words = [name && html("b", { class: "caption" }, name), note && html("span", {}, " ", note)];
    const buttons = actions.map(([action, face, label]) =>
      button(label, face, () => root.send("acted", [action, id])),
    );
    const role = isProblem ? { class: "problem", role: "alert" } : {};
    return html("li", {}, html("p", role, ...words), ...buttons);
  });
  const list = html("ul", { class: "loaded", "aria-label": "What is loaded" }, ...items);
  root.append(list);
  list.scrollTop = root.scrolled ?? 0;
  list.onscroll = () => (root.scrolled = list.scrollTop);
}

const mount = rebuilding(build);
export default mount;
