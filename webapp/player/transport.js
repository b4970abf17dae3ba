// Play, pause, step, scrub, speed and full screen, by pointer or keyboard.
import { button, html, svg } from "./dom.js";

const ICONS = {
  first: "M5 4h2v12H5zM16 4v12l-8-6z",
  up: "M10 4l7 10H3z",
  back: "M14 4v12l-9-6z",
  play: "M6 3v14l11-7z",
  pause: "M5 4h4v12H5zM11 4h4v12h-4z",
  forward: "M6 4v12l9-6z",
  down: "M10 16l7-10H3z",
  last: "M13 4h2v12h-2zM4 4v12l8-6z",
  full: "M3 3h6v2H5v4H3zM17 3v6h-2V5h-4V3zM3 17v-6h2v4h4v2zM17 17h-6v-2h4v-4h2z",
};
const SPEEDS = [0.5, 1, 2, 4, 16];

export const icon = (name) =>
  svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

// `show(step)` draws a step from 0 to `last()`. `leap(step, way)` names the step a row or a
// chapter away. `pace(step)` is the steps a second at normal speed. `chapters` has a button's
// name for each of some functions that give a step.
export function transport(root, { last, show, leap, leapName, pace, chapters = {} }) {
  let step = 0;
  let frame = null;
  let untouched = false;
  const scrub = html("input", { type: "range", min: 0, "aria-label": "Step" });
  const speed = html("select", { "aria-label": "Speed" });
  speed.append(...SPEEDS.map((times) => new Option(`${times}×`, times, false, times === 1)));
  const toggle = html("button", { type: "button", class: "play", onclick: playOrPause });
  const jumps = Object.entries(chapters).map(([name, start]) => ({
    start,
    element: button(name, name, () => seek(start())),
  }));

  function go(wanted) {
    step = Math.max(0, Math.min(last(), wanted));
    untouched = false;
    scrub.max = last();
    scrub.value = root.dataset.step = step;
    const here = jumps.findLast(({ start }) => start() <= step);
    for (const jump of jumps) jump.element.setAttribute("aria-current", jump === here);
    show(step);
  }
  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    toggle.replaceChildren(icon("play"), "Play");
  }
  function playOrPause() {
    if (frame !== null) return pause();
    if (untouched || step === last()) go(0);
    toggle.replaceChildren(icon("pause"), "Pause");
    let [then, due] = [performance.now(), 0];
    const tick = (now) => {
      due += (Math.min(Math.max(now - then, 0), 250) / 1000) * pace(step) * speed.value;
      then = now;
      if (due >= 1) go(step + Math.floor(due));
      due %= 1;
      if (step === last() || !root.isConnected) pause();
      else frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
  }
  function seek(wanted) {
    pause();
    go(wanted);
  }
  const fullScreen = () =>
    root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  const actions = [
    ["Home", "first", "First step", () => seek(0)],
    ["ArrowUp", "up", `Back one ${leapName}`, () => seek(leap(step, -1))],
    ["ArrowLeft", "back", "Back one step", () => seek(step - 1)],
    ["ArrowRight", "forward", "Forward one step", () => seek(step + 1)],
    ["ArrowDown", "down", `Forward one ${leapName}`, () => seek(leap(step, 1))],
    ["End", "last", "Last step", () => seek(last())],
  ];
  const keys = Object.fromEntries(actions.map(([key, , , act]) => [key, act]));
  Object.assign(keys, { PageUp: keys.ArrowLeft, PageDown: keys.ArrowRight, f: fullScreen });
  keys[" "] = playOrPause;

  scrub.oninput = () => seek(Number(scrub.value));
  root.stop = pause;
  takeKeys(root, keys);
  pause();
  const steppers = actions.map(([, name, label, act]) => button(label, icon(name), act));
  const full = document.fullscreenEnabled && button("Full screen", icon("full"), fullScreen);
  const parts = html("div", { class: "chapters" }, ...jumps.map(({ element }) => element));
  const bar = html("div", { class: "transport" }, toggle, ...steppers, scrub, parts, speed, full);
  // A player that opens where a link left it plays on from there; otherwise, from the beginning.
  function open(linked, usual) {
    seek(linked === undefined ? usual : Number(linked));
    untouched = linked === undefined;
  }
  return { bar, seek, open };
}

// While a player has the focus and is on screen, its keys are its own and the page never sees them.
// A click or a step gives the focus to the player as a whole, so that space plays and does not
// press the last button again.
function takeKeys(root, keys) {
  const refocus = () => root.focus({ preventScroll: true });
  const ownKeys = (target) => target.closest("select, [popover]");
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", "Player. Arrow keys step, space plays, F fills the screen.");
  root.onclick = (event) => {
    if (event.detail && !ownKeys(event.target) && !root.querySelector(":popover-open")) refocus();
  };
  root.onchange = (event) => event.target.matches(":hover") && refocus();
  root.onkeydown = (event) => {
    const { top, bottom } = root.getBoundingClientRect();
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    if (bottom <= 0 || top >= innerHeight) return;
    event.stopPropagation();
    if (ownKeys(event.target) || (event.key === " " && event.target.matches("button"))) return;
    event.preventDefault();
    refocus();
    keys[event.key]();
  };
}

// Lets the Share button ask where each player on the page stands. A link opens on the first that
// it lists, so they are kept in order: the one last used, or else the highest on the page.
export function register(key, root, position) {
  const players = (window.shapestringsPlayers ??= new Map());
  const top = (player) => player.root.getBoundingClientRect().top;
  function enter(used) {
    root.used = used;
    players.set(key, { root, position });
    const order = [...players].sort(([, a], [, b]) => b.root.used - a.root.used || top(a) - top(b));
    players.clear();
    for (const [name, player] of order) players.set(name, player);
  }
  root.dataset.player = key;
  root.onpointerup = root.onkeyup = () => enter(performance.now());
  enter(root.used === undefined ? 0 : performance.now()); // To register again is a use.
}
