// The page for one guest's phone.

import { stayAwake } from "./awake.js";
import { cardSeat } from "./card-seat.js";
import { controls } from "./controls.js";
import { $, button, setText } from "./dom.js";
import { openDoor } from "./door.js";
import { ask, follow, kept, wordsFor } from "./link.js";
import { closePanel, openGuide, openPanel } from "./panels.js";
import { ownSettings } from "./settings.js";
import { sheet } from "./sheet.js";
import { complain, outOfTouch, showStatus } from "./status.js";
import { settle } from "./steady.js";
import { draw, notice, ownSheet } from "./views.js";
import { wordsForm } from "./words.js";

const newcomer = ({ game }) =>
  `You have no seat yet. keeper will seat you from the next ${game?.is_last_round ? "game" : "round"}.`;
let token, latest, drawn, mine, lost, left, lateRow;

const seat = {
  post: async (path, body) => receive(await ask(`/api/seat/${path}`, token, body)),
  complain,
  /** True if keeper got it. */
  send: (path, body) => seat.post(path, body).then(() => true, complain),
  say: (text) => seat.send("say", { text }),
  move: (label, numbers) => buttons.tap([label], { numbers }),
  leave: () => ask("/api/seat/leave", token, {}).then(() => (left = true), complain),
};
const buttons = controls((tap) => seat.send("tap", tap));

function receive(state) {
  // The reply to an edit can overtake an earlier one. After a gap, though, keeper may have started afresh.
  if (latest && state.version < latest.version && !lost) return;
  if (lost) setText($("trouble"), "");
  lost = false;
  show(document.hidden ? outOfTouch(state) : state);
}

function show(state) {
  if (state.secret && !latest?.secret) closePanel();
  latest = state;
  showStatus(state);
  setText($("me"), state.name);
  setText($("told"), state.told || (state.seated || state.private || state.over ? "" : newcomer(state)));
  $("guide").hidden = !state.game || state.over;
  $("more").hidden = state.asking_for_seat || state.over;
  $("typing").hidden = !state.controls.takes_words;
  const isWriting = state.private?.kind === "BlankSheet";
  if (buttons.show(state) && !isWriting) settle($("mine"));
  $("ask").classList.toggle("last", isWriting && !state.controls.aside && !state.controls.prompt);
  showMine(state);
  const view = publicView(state);
  $("stage").classList.toggle("first", Boolean(view?.asks));
  if (JSON.stringify(view) !== drawn) $("stage").replaceChildren(...(view ? [draw(view)] : []));
  drawn = JSON.stringify(view);
}

const isBusy = (state) => !state.over && ["BlankSheet", "CardSeat"].includes(state.private?.kind);

function markedSheet(view) {
  const appeals = [];
  const appeal = ({ text, may_appeal: mayAppeal }) => {
    if (!mayAppeal) return null;
    appeals.push(button(".quiet", "", () => buttons.tap(buttons.labelsAt("sheet"), { words: text })));
    return appeals.at(-1);
  };
  function update() {
    const [label] = buttons.labelsAt("sheet");
    for (const each of appeals) {
      if (label) setText(each, label);
      each.hidden = !each.textContent;
      each.disabled = !label;
    }
  }
  return { node: ownSheet(view, appeal), update };
}

function showMine(state) {
  const view = state.over && state.private?.kind !== "MarkedSheet" ? null : state.private;
  // Numbers start again after a crash, so the view itself has to be the same too.
  const handed = view && JSON.stringify([state.handed, view]);
  if (handed !== mine?.handed) {
    const before = mine, unsent = before?.close?.();
    lateRow = view?.kind === "BlankSheet" || state.secret ? null : unsent ?? lateRow;
    const make = { BlankSheet: sheet, CardSeat: cardSeat, MarkedSheet: markedSheet }[view?.kind];
    const made = make ? make(view, seat, state.handed, before) : { node: view && draw(view) };
    mine = { handed, ...made };
    $("mine").replaceChildren(mine.node ?? "");
    if (view?.kind === "BlankSheet" || view?.moves?.length) closePanel();
    if (view?.kind !== "BlankSheet") settle($("mine"));
    if (!document.activeElement.matches("input, textarea") && !$("panel").open) $("mine").querySelector("h1")?.focus();
  }
  mine.update?.(state);
  const [sendLate] = buttons.labelsAt("late");
  $("late").hidden = !(lateRow && sendLate && view?.kind === "MarkedSheet");
  setText($("late"), lateRow ? `Your row did not arrive in time: ${lateRow}. Ask the table to count it` : "");
  // A card that is being read comes first, whatever is left from the last round.
  $("mine").hidden = state.secret && !isBusy(state);
}

function publicView(state) {
  const { view, private: own, secret, name, over } = state;
  if (isBusy(state) && !secret && !(own.kind === "CardSeat" && view.sheets?.length)) return null;
  if (own?.kind === "Notice" && !over && ["Notice", "Invitation"].includes(view.kind) && !view.asks) return null;
  if (view.kind === "Invitation") return notice(`You’re in, ${name}`, `Here so far: ${view.joined.join(", ")}`);
  return view;
}

/** Resolves to why the seat was lost, if that needs saying. */
async function sit() {
  document.body.classList.add("in-game");
  $("door").hidden = true;
  stayAwake();
  const refusal = await follow("/api/seat", token, receive, (trouble) => {
    if (latest?.over) return;
    lost = true;
    setText($("trouble"), trouble);
    if (latest) show(outOfTouch(latest));
  });
  mine?.close?.();
  closePanel();
  for (const id of ["mine", "stage"]) $(id).replaceChildren();
  const why = left ? "You have left the game." : latest ? wordsFor(refusal) : "";
  token = latest = drawn = mine = left = undefined;
  kept.set("token", null);
  return why;
}

$("typing").append(wordsForm("Type your answer", seat.say));
$("late").addEventListener("click", async () => {
  if (await buttons.tap(buttons.labelsAt("late"), { words: lateRow })) lateRow = null;
});
$("guide").addEventListener("click", () =>
  ask("/api/seat/guide", token).then((guide) => openGuide(latest.game, guide), complain));
$("more").addEventListener("click", () => openPanel("More", buttons.menu(), ownSettings(seat, latest.name)));
document.addEventListener("visibilitychange", () => {
  if (!latest) return;
  if (document.hidden) show(outOfTouch(latest));
  else ask("/api/seat", token).then(receive, () => {});
});

token = kept.get("token");
for (let why = ""; ; why = await sit()) token ??= await openDoor(why);
