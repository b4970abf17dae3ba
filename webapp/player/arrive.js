// Brings into view what a shared link points at: a player by its key, or else the example.
import { rebuilding } from "./dom.js";

const SETTLING = 4000; // Milliseconds for which what lies above it may still be growing.

const example = () => document.getElementById("example") ?? document.getElementById("explore");

const mount = rebuilding((root, { player }) => {
  const until = performance.now() + SETTLING;
  const steering = new AbortController();
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => steering.abort(), { capture: true, signal: steering.signal });
  function follow(now) {
    if (steering.signal.aborted || now > until) return steering.abort();
    const target = window.shapestringsPlayers?.get(player)?.root;
    if (target) target.style.scrollMargin = "4rem 0 0.5rem";
    (target ?? example())?.scrollIntoView({
      block: target ? "nearest" : "start",
    });
    requestAnimationFrame(follow);
  }
  requestAnimationFrame(follow);
});
export default mount;
