// The objects of a file, to choose from.
import { button, html, markup, rebuilding } from "./dom.js";

function build(root, { tiles, chosen }) {
  const buttons = tiles.map((tile, number) => {
    const face = markup(tile);
    face.setAttribute("aria-hidden", true);
    const choice = button(`Use object ${number}`, face, () => root.send("picked", number));
    choice.setAttribute("aria-pressed", number === chosen);
    return choice;
  });
  root.append(html("div", { class: "choices" }, html("span", {}, "Objects found:"), ...buttons));
}

const mount = rebuilding(build);
export default mount;
