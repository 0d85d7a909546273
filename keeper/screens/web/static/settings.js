// What a guest can do for themselves: type to keeper, change their name, and leave.

import { $, button, h } from "./dom.js";
import { kept } from "./link.js";
import { openPanel } from "./panels.js";
import { settle } from "./steady.js";
import { wordsForm } from "./words.js";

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
    wordsForm("Type anything you would say to keeper", seat.say),
    wordsForm("Your name", rename, "Rename", { value: name }),
    h("label.option", announce, "Send captions to my screen reader"),
    button("", "Leave the game", offerToLeave));
}
