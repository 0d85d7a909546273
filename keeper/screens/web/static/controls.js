// The open question's buttons and the commands that work now. keeper says which; the page knows none itself.

import { $, button, h, setText } from "./dom.js";
import { closePanel } from "./panels.js";
import { settle } from "./steady.js";

/** `send` takes a tap to keeper, and resolves to true if it got there. */
export function controls(send) {
  let latest, drawn, barDrawn;
  const at = (...places) => latest.buttons.filter(({ place }) => places.includes(place));

  function tap(labels, details = {}) {
    settle(document.body);
    return send({ question: latest.question, labels, ...details });
  }

  async function answer(node, labels) {
    const group = node.closest("fieldset");
    group.disabled = true;
    node.classList.add("chosen");
    if (await tap(labels)) return;
    group.disabled = false;
    node.classList.remove("chosen");
  }

  function answers() {
    const one = ({ label, chosen }) => button(isNaN(label) ? "" : ".short", label,
      (event) => answer(event.currentTarget, [label]), { "aria-pressed": chosen === null ? null : String(chosen) });
    return h("fieldset.answers", { "aria-label": "Choices" }, at("answer", "each").map(one), ticks());
  }

  function ticks() {
    const boxes = at("tick").map(({ label }) => h("input", { type: "checkbox", value: label, onchange: refresh }));
    const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
    const these = button(".primary", "Those ticked", () => answer(these, ticked()), { disabled: true });
    function refresh() {
      these.disabled = !ticked().length;
    }
    return boxes.length > 0 && h("div.ticks", boxes.map((box) => h("label.option", box, box.value)), these);
  }

  const command = ({ label }) => button("", label, () => (closePanel(), tap([label])));

  /** Returns true if the buttons have changed. */
  function show({ controls: now, view }, mayTap = true) {
    latest = now;
    const asked = at("answer", "each", "tick"), hasTitle = view.asks && !now.aside;
    const held = now.paused && "Paused. Sheets and moves are held.";
    setText($("prompt"), (asked.length && !hasTitle && now.prompt) || held || "");
    setText($("waiting"), now.waiting_for.length ? `Waiting for ${now.waiting_for.join(", ")}` : "");
    const bar = mayTap ? at("bar") : [];
    if (barDrawn !== (barDrawn = JSON.stringify(bar))) $("bar").replaceChildren(...bar.map(command));
    $("skip").hidden = !(mayTap && at("skip").length);
    if (drawn === (drawn = JSON.stringify([asked.length && now.question, asked]))) return false;
    const sayable = () => h("p.aside", `Say: ${asked.map(({ label }) => label).join(" · ")}`);
    const hadFocus = $("answers").contains(document.activeElement) || document.activeElement === document.body;
    $("answers").replaceChildren(...(asked.length ? [mayTap ? answers() : sayable()] : []));
    if (hadFocus && mayTap) $(asked.length ? "ask" : "main").focus({ preventScroll: true });
    settle($("answers"));
    return true;
  }

  $("skip").addEventListener("click", () => tap(at("skip").map(({ label }) => label)));
  return {
    show,
    tap,
    labelsAt: (place) => at(place).map(({ label }) => label),
    menu: () => h("div.menu", at("menu").map(command)),
  };
}
