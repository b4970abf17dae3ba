// The morph of an answer from views/answer.py. Its polygon lists, in data-to, the partner of each
// of its points; the slider moves every point that share of the way.
export function enliven(parent) {
  for (const figure of parent.querySelectorAll(".morph")) {
    const [shape, slider] = ["polygon", "input"].map((name) => figure.querySelector(name));
    const [from, to] = [shape.getAttribute("points"), shape.dataset.to].map((points) =>
      points.split(" ").map(Number),
    );
    slider.oninput = () => {
      const share = slider.value / slider.max;
      shape.setAttribute("points", from.map((x, k) => x + share * (to[k] - x)).join(" "));
      shape.style.color = `color-mix(in oklab, var(--reference), var(--input) ${100 * share}%)`;
    };
    slider.oninput();
  }
}
