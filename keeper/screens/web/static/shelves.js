// Five shelves, still or replaying their swaps.

import { button, h } from "./dom.js";
import { thing } from "./pictures.js";

const STEP_MS = 1400;
let lastReplay = { card: "" };

const standing = (name) => h("div.thing", name ? thing(name) : h("span.blank", "blank"));

export const shelves = (names) =>
  h("ol.shelves", names.map((name, index) => h("li", h("b.number", `${index + 1} `), standing(name))));

/** The reveal is shown again as each sheet is marked, and the replay must not start over. */
export function replay(view) {
  const card = JSON.stringify([view.title, view.start, view.swaps]);
  if (lastReplay.card !== card) lastReplay = { card, node: newReplay(view) };
  return lastReplay.node;
}

function newReplay({ start, swaps, final }) {
  const row = shelves(start);
  const steps = swaps.map(([first, second]) => h("li", `${first} ↔ ${second}`));
  const control = button(".quiet", "", () => (made < swaps.length ? finish() : restart()));
  let made, timer;

  function step(moving = true) {
    const [first, second] = swaps[made++].map((shelf) => row.children[shelf - 1].lastChild);
    const [from, to] = [first.parentNode, second.parentNode];
    to.append(first);
    from.append(second);
    if (moving) glide(first, second, from.offsetLeft - to.offsetLeft);
    mark();
  }
  function mark() {
    steps.forEach((item, index) => (item.className = index < made - 1 ? "past" : index < made ? "now" : ""));
    control.textContent = made < swaps.length ? "Skip to the end" : "Replay";
    clearTimeout(timer);
    if (made < swaps.length) timer = setTimeout(step, STEP_MS);
  }
  function finish() {
    while (made < swaps.length) step(false);
  }
  function restart() {
    row.replaceChildren(...shelves(start).children);
    made = 0;
    mark();
  }

  restart();
  const answer = h("p.final", "Answer: ", h("b", final.join(", ")));
  return h("div.replay", row, h("div.steps", h("ol", { "aria-label": "Swaps" }, steps), control), answer);
}

function glide(first, second, distance) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [node, x, lift] of [[first, distance, "-22%"], [second, -distance, "-8%"]]) {
    const path = [`translate(${x}px, 0)`, `translate(${x / 2}px, ${lift})`, "none"];
    node.animate({ transform: path }, { duration: 0.6 * STEP_MS, easing: "ease-in-out" });
  }
}
