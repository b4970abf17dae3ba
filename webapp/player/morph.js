// A stage of keyed SVG elements. One that keeps its key glides to its new attributes.
import { svg } from "./dom.js";

const NUMBER = /-?\d*\.?\d+(?:e[-+]?\d+)?/g;
const GLIDING = /^(points|d|transform|[cr]?[xy][12]?|r|width|height|font-size|stroke-width|.*opacity)$/;
const numbersIn = (text) => (text.match(NUMBER) ?? []).map(Number);
const eased = (t) => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);

// Two lines with as many points as each other: each gains those that the other has on its way.
function commonPoints(one, other, closed) {
  const lines = [one, other].map((numbers) => {
    const flat = closed ? [...numbers, ...numbers.slice(0, 2)] : numbers;
    const walked = [0];
    for (let k = 2; k < flat.length; k += 2)
      walked.push(walked.at(-1) + Math.hypot(flat[k] - flat[k - 2], flat[k + 1] - flat[k - 1]));
    return { flat, shares: walked.map((length) => length / (walked.at(-1) || 1)) };
  });
  const all = lines.flatMap((line) => line.shares).sort((a, b) => a - b);
  return lines.map(({ flat, shares }) => {
    let k = 0;
    return all.flatMap((share) => {
      while (k < shares.length - 2 && shares[k + 1] < share) k++;
      const t = (share - shares[k]) / (shares[k + 1] - shares[k] || 1) || 0;
      return [0, 1].map((axis) => {
        const from = flat[2 * k + axis] ?? 0;
        return from + t * ((flat[2 * k + 2 + axis] ?? from) - from);
      });
    });
  });
}

// The value of an attribute at each moment from 0 to 1, or null if it can only jump.
function between(element, name, from, to) {
  let [a, b] = [numbersIn(from), numbersIn(to)];
  if (name === "points") {
    if (a.length !== b.length) [a, b] = commonPoints(a, b, element.tagName === "polygon");
    return (t) => a.map((x, k) => x + t * (b[k] - x)).join(" ");
  }
  if (from.replace(NUMBER, "") !== to.replace(NUMBER, "")) return null;
  return (t) => {
    let k = -1;
    return to.replace(NUMBER, () => a[++k] + t * (b[k] - a[k]));
  };
}

const sameBuild = (one, other) =>
  one.tagName === other.tagName &&
  one.getAttribute("href") === other.getAttribute("href") &&
  one.children.length === other.children.length &&
  [...one.children].every((child, k) => sameBuild(child, other.children[k]));

export function morphing(stage) {
  const shown = new Map(); // By key: the group that holds a thing, and the thing's markup.
  const glides = new Map(); // By element, then by attribute.
  let running = null;

  function tick(now) {
    for (const [element, attributes] of glides) {
      for (const [name, { start, time, ease, at, to }] of attributes) {
        const t = Math.max(0, (now - start) / time);
        element.setAttribute(name, t < 1 ? at(ease(t)) : to);
        if (t >= 1) attributes.delete(name);
      }
      if (!attributes.size) glides.delete(element);
    }
    running = glides.size ? requestAnimationFrame(tick) : null;
  }

  function glide(element, name, to, time) {
    if (time && glides.get(element)?.get(name)?.to === to) return;
    glides.get(element)?.delete(name);
    const from = element.getAttribute(name) ?? (name === "opacity" ? "1" : null);
    const at = time && from && from !== to && GLIDING.test(name) && between(element, name, from, to);
    if (!at) return element.setAttribute(name, to);
    if (!glides.has(element)) glides.set(element, new Map());
    const ease = time > 300 ? eased : (t) => t; // Quick pictures in a row are one movement.
    glides.get(element).set(name, { start: performance.now(), time, ease, at, to });
    running ??= requestAnimationFrame(tick);
  }

  function become(element, model, time) {
    for (const name of element.getAttributeNames())
      if (name === "opacity") glide(element, name, model.getAttribute(name) ?? "1", time);
      else if (!model.hasAttribute(name)) element.removeAttribute(name);
    for (const { name, value } of model.attributes) glide(element, name, value, time);
    if (!model.children.length) element.textContent = model.textContent;
    [...model.children].forEach((child, k) => become(element.children[k], child, time));
  }

  function enter(holder, time) {
    holder.animate({ opacity: [0, 1] }, { duration: time, easing: "ease-in" });
    for (const line of holder.querySelectorAll(".draw:is(polyline, polygon), .draw polyline")) {
      const length = line.getTotalLength();
      const frames = { strokeDasharray: [length, length], strokeDashoffset: [length, 0] };
      line.animate(frames, { duration: 2 * time, easing: "ease-in-out" });
    }
  }

  function leave(holder, time) {
    if (!time) return holder.remove();
    holder.classList.add("leaving");
    const fade = holder.animate({ opacity: 0 }, { duration: time / 2, fill: "forwards" });
    fade.onfinish = () => holder.remove();
  }

  // Show `things`, each [key, markup, where its panel lies], after `time` milliseconds of motion.
  return (things, time) => {
    const gone = new Map(shown);
    let before = null;
    shown.clear();
    for (let [key, source, [x, y]] of things) {
      while (shown.has(key)) key += "'"; // Both panels may use one key.
      let entry = gone.get(key);
      const [transform, model] = [`translate(${x} ${y})`, svg("g")];
      if (entry?.source !== source) model.innerHTML = source;
      model.setAttribute("transform", transform);
      if (entry?.source === source) glide(entry.holder, "transform", transform, time);
      else if (entry && sameBuild(entry.holder, model)) become(entry.holder, model, time);
      else entry = null;
      const holder = entry?.holder ?? model;
      const following = () => (before ? before.nextSibling : stage.firstChild);
      if (entry) gone.delete(key);
      if (following() !== holder) stage.insertBefore(holder, following());
      if (!entry && time) enter(holder, time);
      shown.set(key, { holder: (before = holder), source });
    }
    for (const { holder } of gone.values()) leave(holder, time);
  };
}
