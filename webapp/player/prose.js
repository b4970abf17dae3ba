// HTML from webapp/views/prose.py: paragraphs, formulas, the check and what is folded.
import { markup, rebuilding } from "./dom.js";

const mount = rebuilding((root, { html: source }) => {
  root.append(markup(`<div class="prose">${source}</div>`));
});
export default mount;
