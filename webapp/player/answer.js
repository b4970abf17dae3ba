// Two shapes' answer, or several methods on one scale: markup that needs no server once shown.
import { markup, rebuilding } from "./dom.js";
import { enliven } from "./overlay.js";

function build(root, content) {
  root.append(markup(content.markup));
  enliven(root);
}

const mount = rebuilding(build);
export default mount;
