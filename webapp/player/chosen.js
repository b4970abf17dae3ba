// Notes which files were handed to the uploader beside it, and reports those that did not arrive
// with the rest. It stays silent until then, as a run that begins with an upload can undo it.
import { rebuilding } from "./dom.js";

function build(root, _, first) {
  const around = root.getRootNode().host.closest("[class*=st-key-receiving-]");
  let [chosen, uploader] = [[], first.uploader];
  const note = (files) => [...files].forEach((file) => chosen.push(file.name));
  around.addEventListener("change", (event) => note(event.target.files), true);
  around.addEventListener("drop", (event) => note(event.dataTransfer.files), true);
  return (data) => {
    if (data.uploader === uploader) return;
    const arrived = new Set(data.arrived);
    const lost = chosen.filter((name) => !arrived.has(name));
    if (data.arrived.length < chosen.length) root.send("lost", lost);
    [chosen, uploader] = [[], data.uploader];
  };
}

const mount = rebuilding(build);
export default mount;
