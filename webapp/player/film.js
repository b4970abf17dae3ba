// Figures drawn by the server, linked and perhaps animated. An element may carry:
//   data-on="2-5 9-12"  the steps at which it shows, each range without its end
//   data-key="a b"      pointing at it lights all that share its first key
//   data-say="..."      what the caption reads while it is pointed at
//   data-pick="3"       a click sends this value to the server
import { html, markup, rebuilding } from "./dom.js";
import { downloadMenu } from "./menu.js";
import { register, transport } from "./transport.js";

function build(root, { panels, captions, chapters, layout }, { key, position, files }) {
  const stage = html("div", { class: `panels ${layout}` }, ...panels.map(markup));
  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const timed = [...stage.querySelectorAll("[data-on]")].map((element) => ({
    element,
    ranges: element.dataset.on.split(" ").map((range) => range.split("-").map(Number)),
  }));
  let [words, lit] = ["", []];

  function show(step) {
    for (const entry of timed) {
      const on = entry.ranges.some(([from, to]) => from <= step && step < to);
      if (on !== entry.on) entry.element.style.display = (entry.on = on) ? "" : "none";
    }
    caption.textContent = words = captions[step] ?? "";
  }
  function point(target) {
    const source = target?.closest("[data-key]");
    lit.forEach((element) => element.classList.remove("lit"));
    lit = source ? stage.querySelectorAll(`[data-key~="${source.dataset.key.split(" ")[0]}"]`) : [];
    lit.forEach((element) => element.classList.add("lit"));
    caption.textContent = source?.dataset.say ?? words;
  }
  function pick(event) {
    const value = event.target.closest("[data-pick]")?.dataset.pick;
    if (value === undefined || event.detail > 1) return; // A double click is one pick.
    const scrolled = event.target.closest(".sheet")?.scrollTop;
    root.picked = { value, scrolled, byKey: !event.detail };
    root.send?.("picked", Number(value));
  }
  // A pick brings new panels. The reader stays where they were in them.
  function resume({ value, scrolled, byKey } = {}) {
    const sheet = stage.querySelector(".sheet");
    const chosen = sheet?.querySelector(".chosen");
    if (sheet) sheet.scrollTop = scrolled ?? (chosen?.offsetTop ?? 0) - sheet.clientHeight / 2;
    const picked = stage.querySelector(`[data-pick="${value}"]`);
    if (byKey) (picked?.querySelector("button") ?? picked)?.focus({ preventScroll: true });
    if (scrolled !== undefined)
      for (const part of [chosen, stage]) part?.scrollIntoView({ block: "nearest" });
    root.picked = undefined;
  }
  stage.onpointerover = stage.onpointerdown = (event) => point(event.target);
  stage.addEventListener("focusin", (event) => point(event.target));
  stage.onpointerleave = (event) => event.pointerType === "mouse" && point(null);
  stage.onclick = pick;
  stage.onkeydown = (event) =>
    event.key === "Enter" && event.target instanceof SVGElement && pick(event);

  root.classList.toggle("player", captions.length > 1);
  const menu = downloadMenu(root, files);
  if (captions.length > 1) {
    const last = () => captions.length - 1;
    const starts = [0, ...Object.values(chapters), last()];
    const leap = (step, way) =>
      (way > 0 ? starts.find((s) => s > step) : starts.findLast((s) => s < step)) ?? step;
    const controls = transport(root, {
      last,
      show,
      leap,
      leapName: "chapter",
      pace: () => Math.max(1.2, captions.length / 45),
      chapters: Object.fromEntries(Object.entries(chapters).map(([name, at]) => [name, () => at])),
    });
    controls.bar.append(...menu.elements);
    root.append(controls.bar);
    controls.open(position?.[0], last());
    register(key, root, () => [Number(root.dataset.step)]);
  } else show(0);
  root.append(stage);
  if (captions.length) root.append(caption);
  resume(root.picked);
  return ({ file }) => menu.receive(file);
}

const mount = rebuilding(build);
export default mount;
