// What opens over the game when someone asks for it: the scores, the last round, the rules and the menu.

import { $, button, h } from "./dom.js";
import { draw } from "./views.js";

export function openPanel(title, ...parts) {
  const top = h("div.top", h("h2", { id: "panel-title" }, title), button("", "Close", closePanel));
  $("panel").replaceChildren(top, ...parts.filter(Boolean));
  if (!$("panel").open) $("panel").showModal();
}

export function closePanel() {
  $("panel").close();
  $("panel").replaceChildren();
}

export function openGuide(game, { rules, last_round: last }) {
  const totals = { kind: "Scores", title: "Totals", standings: game.standings };
  const part = (title, node) => h("details", h("summary", title), node);
  openPanel([game.title, game.round].filter(Boolean).join(": "),
    game.standings.length > 0 && draw(totals),
    last && part("The last round", draw({ ...last, still: true })),
    part("The rules", h("ul.rules", rules.map((rule) => h("li", rule)))));
}
