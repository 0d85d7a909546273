// A box to type in, for a question that no button can answer, or for anything else.

import { h } from "./dom.js";
import { closePanel } from "./panels.js";

/** `send` resolves to true if the words got there. */
export function wordsForm(label, send, action = "Send", attributes = { maxlength: 200 }) {
  const input = h("input", { required: true, autocomplete: "off", enterkeyhint: "send", ...attributes });
  async function onsubmit(event) {
    event.preventDefault();
    closePanel();
    if (await send(input.value)) input.value = "";
  }
  return h("form.tell", { onsubmit }, h("label", label, input), h("button", action));
}
