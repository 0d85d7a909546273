// A button that has only just appeared cannot be what a finger was aiming at.

const SETTLING_MS = 600;
const timers = new WeakMap();

export function settle(node) {
  node.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(node));
  timers.set(node, setTimeout(() => node.removeAttribute("aria-disabled"), SETTLING_MS));
}

addEventListener("click", (event) => {
  if (!event.target.closest("button")?.closest("[aria-disabled]")) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });
