// A story: a caption over a picture, beat by beat. webapp/stories/frame.py describes its data.
import { button, html, markup, rebuilding, svg } from "./dom.js";
import { morphing } from "./morph.js";
import { icon, register } from "./transport.js";

const GLIDE = 650; // Milliseconds from one beat's picture to the next one's.
const SWIPE = 45; // Pixels.
const WAYS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_KEYS =
  "input, textarea, select, .player, [role=slider], [role=menu], [role=listbox], [role=dialog]";

// How much of an element, or of the window if that is smaller, is in view.
function shareInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
}

function build(root, { beats, things, panel: [width, height] }, { key, position }) {
  const stage = svg("svg", { role: "img", "aria-label": "The picture that the caption describes" });
  const scene = html("div", { class: "scene" }, stage);
  const caption = html("div", { class: "telling", "aria-live": "polite" });
  const under = html("div", { class: "under" });
  const dial = html("input", { type: "range", min: 0, oninput: () => rest(Number(dial.value)) });
  const marks = beats.map((_, k) => html("span", { onclick: () => go(k) }));
  const count = html("span", { class: "count" });
  const back = button("Back", icon("back"), () => step(-1));
  const again = button("Play again", "↻", () => play(0));
  const next = html("button", { type: "button", class: "next", onclick: () => step(1) });
  const morph = morphing(stage);
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let [at, picture, stacked, timer, pressed] = [0, 0, false, null, null];

  function draw(number, time) {
    const panels = beats[at].pictures[(dial.value = picture = number)];
    const place = (k) => {
      const along = panels.length > 1 ? k : 0.5;
      return stacked ? [0, along * height] : [along * width, 0];
    };
    const all = panels.flatMap((panel, k) => panel.map((n) => [...things[n], place(k)]));
    stage.classList.toggle("close", stacked && panels.length === 1);
    morph(all, still.matches ? 0 : time);
  }
  function rest(number, time = 90) {
    clearTimeout(timer);
    draw(number, time);
  }
  function play(number) {
    const { rest: last, seconds } = beats[at];
    if (still.matches) return rest(last);
    const each = (1000 * seconds) / last;
    rest(number, number ? Math.min(each, GLIDE) : GLIDE);
    if (number < last && root.isConnected)
      timer = setTimeout(play, number ? each : GLIDE + 350, number + 1);
  }

  function go(wanted, answer) {
    const [backwards, right] = [wanted < at, beats[at].right];
    const beat = beats[(at = root.dataset.beat = wanted)];
    const words = markup(`<p>${beat.caption}</p>`);
    if (answer !== undefined) {
      const [kind, verdict] = answer === right ? ["right", "Right."] : ["wrong", "Not quite."];
      words.prepend(html("b", { class: `verdict ${kind}` }, verdict), " ");
    }
    caption.replaceChildren(words);
    dial.max = beat.pictures.length - 1;
    under.replaceChildren(
      ...(beat.formula ? [markup(`<p class="equation">${beat.formula}</p>`)] : []),
      ...(beat.dial ? [html("label", {}, beat.dial, dial)] : []),
      ...beat.answers.map((text) => button(text, text, () => go(at + 1, text))),
    );
    marks.forEach((mark, k) => mark.classList.toggle("reached", k <= at));
    count.textContent = `${at + 1} of ${beats.length}`;
    back.disabled = at === 0;
    again.style.visibility = beat.rest && !still.matches ? "" : "hidden";
    next.replaceChildren(at + 1 < beats.length ? "Next" : "Explore");
    next.append(icon(at + 1 < beats.length ? "forward" : "down"));
    if (backwards) rest(beat.rest, GLIDE);
    else play(0);
    register(key, root, () => [at]);
  }
  async function step(way) {
    if (beats[at + way]) return go(at + way);
    if (way < 0) return;
    if (document.fullscreenElement) await document.exitFullscreen();
    window.shapestringsPlayers.delete(key);
    const behavior = still.matches ? "instant" : "smooth";
    document.getElementById("explore")?.scrollIntoView({ behavior });
  }
  const fullScreen = () =>
    root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();

  // The story has the keys while it is in view, unless a control that is in view needs them.
  function onKey(event) {
    const focused = event.composedPath()[0];
    const needs = event.key === " " ? `${TAKES_KEYS}, button, summary` : TAKES_KEYS;
    const busy = focused.closest?.(needs) && shareInView(focused) > 0;
    const clicker = focused === dial && !event.key.startsWith("Arrow");
    if (event.ctrlKey || event.metaKey || event.altKey || !(shareInView(root) > 0.6)) return;
    if (busy && !clicker && !(root.contains(focused) && event.key.startsWith("Page"))) return;
    const way = event.key === " " ? (event.shiftKey ? -1 : 1) : WAYS[event.key];
    const others = { Home: () => go(0), End: () => go(beats.length - 1), f: fullScreen };
    const act = way ? () => step(way) : others[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }
  // A shared link opens on the story, unless what lies below it was used last.
  function onUse(event) {
    const below = event.composedPath()[0].getBoundingClientRect?.().top;
    if (below > root.getBoundingClientRect().bottom) window.shapestringsPlayers.delete(key);
  }
  const listening = new AbortController();
  root.stop = () => listening.abort();
  for (const [type, act] of Object.entries({ keydown: onKey, pointerdown: onUse, focusin: onUse })) {
    const listener = (event) => (root.isConnected ? act(event) : listening.abort());
    document.addEventListener(type, listener, { capture: true, signal: listening.signal });
  }

  scene.onpointerdown = (event) => (pressed = event.button ? null : event);
  scene.onpointerup = (event) => {
    if (!pressed) return;
    const [dx, dy] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    const answer = event.target.closest("[data-answer]")?.dataset.answer;
    const { left, width: across } = scene.getBoundingClientRect();
    pressed = null;
    if (Math.abs(dx) > Math.max(SWIPE, Math.abs(dy))) step(-Math.sign(dx));
    else if (Math.hypot(dx, dy) > SWIPE / 3) return;
    else if (beats[at].answers.includes(answer)) go(at + 1, answer);
    else if (event.pointerType !== "mouse") step(event.clientX - left < across / 4 ? -1 : 1);
  };
  // After a click, or when the button that had the focus is gone, space still means Next.
  root.onclick = (event) =>
    (event.detail || !event.composedPath()[0].isConnected) && root.focus({ preventScroll: true });

  const full = document.fullscreenEnabled && button("Full screen", icon("full"), fullScreen);
  const progress = html("div", { class: "progress", "aria-hidden": true }, ...marks);
  root.append(caption, scene, under);
  root.append(html("div", { class: "steps" }, back, progress, count, again, full, next));
  root.classList.add("story");
  root.tabIndex = -1;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", "Story. Arrow keys and space step, F fills the screen.");

  function lay() {
    const { width: across, height: down } = scene.getBoundingClientRect();
    stacked = across / down < width / height;
    const [columns, rows] = stacked ? [1, 2] : [2, 1];
    stage.setAttribute("viewBox", `0 0 ${columns * width} ${rows * height}`);
    const fits = (c, r) => Math.min(across / (c * width), down / (r * height));
    stage.style.setProperty("--closer", fits(1, 1) / fits(columns, rows));
  }
  new ResizeObserver(() => {
    const before = stacked;
    lay();
    if (stacked !== before) draw(picture, 0);
  }).observe(scene);
  lay();
  go(Math.min(position?.[0] ?? 0, beats.length - 1));
}

const mount = rebuilding(build);
export default mount;
