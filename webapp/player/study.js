// Shapes that open their matches. An element's data-pick is a shape's number: on the page it is
// sent to the server, and a file of its own holds every shape's match.
import { button, html, markup, rebuilding } from "./dom.js";
import { enliven } from "./overlay.js";

function build(root, { sections, matches }) {
  const dialog = html("dialog", { class: "match", "aria-label": "Match" });

  function open(event) {
    const number = event.target.closest("[data-pick]")?.dataset.pick;
    if (number === undefined) return;
    if (!matches) return root.send("picked", Number(number));
    dialog.replaceChildren(
      button("Close", "Close", () => dialog.close()),
      markup(matches[number]),
    );
    enliven(dialog);
    dialog.showModal();
  }
  const study = html("div", { class: "study", onclick: open }, ...sections.map(markup));
  study.onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key) || !(event.target instanceof SVGElement)) return;
    event.preventDefault();
    open(event);
  };
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  root.append(study, dialog);
}

const mount = rebuilding(build);
export default mount;
