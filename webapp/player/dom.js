// Making elements. Strings become text; only `markup` takes HTML, and only from webapp/views.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export const html = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);

export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

export const button = (label, face, onclick) =>
  html("button", { type: "button", title: label, "aria-label": label, onclick }, face);

export function markup(source) {
  const template = html("template");
  template.innerHTML = source;
  return template.content.firstElementChild;
}

// Replace an element's children. If one had the focus, the component keeps it, and so its keys.
export function refill(element, ...children) {
  if (element.querySelector(":focus")) element.closest(".part").focus({ preventScroll: true });
  element.replaceChildren(...children.filter(Boolean));
}

// Where a pointer event falls, in a drawing's own units.
export const pointIn = (drawing, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());

// Streamlit mounts a component again on every run. It is rebuilt only when its content changed;
// `build` may return an `update` for the rest of the data.
export function rebuilding(build) {
  return (component) => {
    const { parentElement, data } = component;
    let root = parentElement.querySelector(".part");
    if (!root) parentElement.append((root = html("div", { class: "part" })));
    root.send = component.setTriggerValue;
    if (root.content !== data.content) {
      root.content = data.content;
      root.stop?.();
      root.replaceChildren();
      root.update = build(root, JSON.parse(data.content), data);
    }
    root.update?.(data);
  };
}
