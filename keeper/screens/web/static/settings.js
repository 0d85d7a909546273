// What a guest can do for themselves: type to keeper, change their name, and leave.

import { $, button, h } from "./dom.js";
import { kept } from "./link.js";
import { closePanel, openPanel } from "./panels.js";
import { settle } from "./steady.js";

function form(label, action, attributes, send) {
  const input = h("input", { required: true, autocomplete: "off", enterkeyhint: "send", ...attributes });
  async function onsubmit(event) {
    event.preventDefault();
    closePanel();
    if (await send(input.value)) input.value = "";
  }
  return h("form.tell", { onsubmit }, h("label", label, input), h("button", action));
}

export const wordsForm = (seat, label) => form(label, "Send", { maxlength: 200 }, (text) => seat.send("say", { text }));

export function ownSettings(seat, name) {
  const rename = async (name) => (await seat.send("name", { name })) && kept.set("name", name);
  const announce = h("input", {
    type: "checkbox",
    checked: $("caption").ariaLive === "polite",
    onchange: () => ($("caption").ariaLive = announce.checked ? "polite" : "off"),
  });
  function offerToLeave() {
    openPanel("Leave the game?", h("p", "Your points stay, and the others play on."),
      button(".primary", "Yes, leave", seat.leave));
    settle($("panel"));
  }
  return h("div.settings",
    wordsForm(seat, "Type anything you would say to keeper"),
    form("Your name", "Rename", { maxlength: 20, value: name }, rename),
    h("label.option", announce, "Send captions to my screen reader"),
    button("", "Leave the game", offerToLeave));
}
