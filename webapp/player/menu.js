// A player's Download menu. The server writes each file when asked, for what `showing()` reports.
import { html } from "./dom.js";

export function downloadMenu(root, labels, showing = () => "") {
  if (!root.send || !labels?.length) return { elements: [], receive() {} };
  let awaited = null;
  const ask = (label) => () => {
    awaited = Date.now();
    root.send("download", { label, showing: showing(), ticket: awaited });
    list.hidePopover();
  };
  const items = labels.map((label) => html("button", { type: "button", onclick: ask(label) }, label));
  const list = html("div", { class: "menu", popover: "" }, ...items);
  const opener = html("button", { type: "button", onclick: place }, "Download");
  opener.popoverTargetElement = list;

  function place() {
    const { top, bottom, right } = opener.getBoundingClientRect();
    const below = top < innerHeight / 2;
    const [over, under] = below ? [`${bottom}px`, "auto"] : ["auto", `${innerHeight - top}px`];
    list.style.inset = `${over} auto ${under} max(0px, calc(${right}px - 11em))`;
  }
  function receive(file) {
    if (!file || file.ticket !== awaited) return;
    awaited = null;
    const bytes = Uint8Array.from(atob(file.data), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: file.type }));
    html("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return { elements: [opener, list], receive };
}
