// The page for one guest's phone.

import { stayAwake } from "./awake.js";
import { cardSeat } from "./card-seat.js";
import { $, setText } from "./dom.js";
import { ask, codeIn, follow, kept, Refusal } from "./link.js";
import { sheet } from "./sheet.js";
import { outOfTouch, showStatus } from "./status.js";
import { draw, notice } from "./views.js";

const UNREACHED = "That did not reach keeper. Check the Wi-Fi and try again.";
const NOTE_MS = 5000;
let token, latest, drawn, mine, lost, noteTimer;

const seat = {
  post: async (path, body) => receive(await ask(`/api/seat/${path}`, token, body)),
  complain(error) {
    const words = error instanceof Refusal ? error.message : UNREACHED;
    setText($("trouble"), words);
    setTimeout(() => $("trouble").textContent === words && setText($("trouble"), ""), NOTE_MS);
  },
  /** True if keeper got it. */
  say: (text) => seat.post("say", { text }).then(() => true, seat.complain),
};

function receive(state) {
  if (lost) setText($("trouble"), "");
  lost = false;
  // The reply to an edit can overtake the reply to an earlier request.
  if (latest && state.version < latest.version) return;
  show(document.hidden ? outOfTouch(state) : state);
}

function show(state) {
  latest = state;
  showStatus(state);
  setText($("me"), state.name);
  showMine(state);
  const view = publicView(state);
  if (JSON.stringify(view) !== drawn) $("stage").replaceChildren(...(view ? [draw(view)] : []));
  drawn = JSON.stringify(view);
}

function showMine(state) {
  const view = state.over && state.private?.kind !== "MarkedSheet" ? null : state.private;
  const handed = view && state.handed;
  if (handed !== mine?.handed) {
    mine?.close?.();
    const make = { BlankSheet: sheet, CardSeat: cardSeat }[view?.kind];
    mine = { handed, ...(make ? make(view, seat, handed) : { node: view && draw(view) }) };
    $("mine").replaceChildren(mine.node ?? "");
    if (document.activeElement !== $("words")) $("mine").querySelector("h1")?.focus();
  }
  mine.update?.(state);
  // A card that is being read comes first, whatever is left from the last round.
  $("mine").hidden = state.secret && !mine.update;
}

function publicView({ view, private: own, secret, name, over }) {
  const busy = !over && ["BlankSheet", "CardSeat"].includes(own?.kind);
  if (busy && !secret && !(own.kind === "CardSeat" && view.sheets?.length)) return null;
  if (own?.kind === "Notice" && !over && ["Notice", "Invitation"].includes(view.kind)) return null;
  if (view.kind === "Invitation") return notice(`You’re in, ${name}`, `Here so far: ${view.joined.join(", ")}`);
  return view;
}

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
  const played = Boolean(latest);
  if (played) $("code").value = "";
  token = latest = drawn = mine = undefined;
  kept.set("token", null);
  openDoor(played ? refusal.message : "");
}

function openDoor(trouble) {
  document.body.classList.remove("in-game");
  setText($("trouble"), trouble);
  $("door").hidden = false;
  $("name").value = kept.get("name") ?? "";
  $("name").focus();
}

async function join(event) {
  event.preventDefault();
  const [name, code] = [$("name").value, codeIn($("code").value)];
  if ($("door").ariaBusy) return;
  $("door").ariaBusy = "true";
  try {
    ({ token } = await ask("/api/join", "", { name, code, returning: event.submitter === $("return") }));
    kept.set("token", token);
    kept.set("name", name);
    kept.set("unsent", null);
    setText($("trouble"), "");
    sit();
  } catch (error) {
    setText($("trouble"), error instanceof Refusal ? error.message : UNREACHED);
    $("return").hidden = error.reason !== "may-return";
  } finally {
    $("door").ariaBusy = null;
  }
}

async function tell(text) {
  if (!(await seat.say(text))) return false;
  $("sent").textContent = `Sent: ${text}`;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => setText($("sent"), ""), NOTE_MS);
  return true;
}

$("door").addEventListener("submit", join);
$("tell").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await tell($("words").value)) $("words").value = "";
});
for (const reply of document.querySelectorAll("[data-say]")) {
  reply.addEventListener("click", () => tell(reply.dataset.say));
}
$("announce").addEventListener("change", () => {
  $("caption").setAttribute("aria-live", $("announce").checked ? "polite" : "off");
});
document.addEventListener("visibilitychange", () => {
  if (!latest) return;
  if (document.hidden) show(outOfTouch(latest));
  else ask("/api/seat", token).then(receive, () => {});
});
const takeCode = () => ($("code").value = codeIn(location.hash));
addEventListener("hashchange", takeCode);
takeCode();

token = kept.get("token");
if (token) sit();
else openDoor("");
