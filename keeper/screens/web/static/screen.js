// The page for a TV or tablet.

import { $, setText } from "./dom.js";
import { codeIn, follow, stayAwake } from "./link.js";
import { outOfTouch, showStatus } from "./status.js";
import { draw } from "./views.js";

const SMALLEST_FIT = 0.45;
let latest, drawn, spotlight;

function show(state) {
  latest = state;
  showStatus(state);
  setText($("heard"), state.heard && `Heard: ${state.heard}`);
  spotlight = whoIsSpokenOf(state);
  const picture = JSON.stringify([state.view, spotlight]);
  if (picture !== drawn) $("stage").replaceChildren(draw(state.view, spotlight));
  drawn = picture;
  fit();
}

/** One marked sheet is large enough to read: that of the player whom keeper named last. */
function whoIsSpokenOf({ view, captions }) {
  const words = (text) => ` ${text.split(/[^\p{L}\p{N}]+/u).join(" ")} `;
  const named = view.sheets?.find(({ who }) => words(captions.at(-1) ?? "").includes(words(who)));
  return view.sheets && (named?.who ?? spotlight);
}

/** Nobody can scroll a TV, so the view shrinks until all of it shows. */
function fit() {
  const stage = $("stage");
  const spills = () => stage.scrollHeight > stage.clientHeight + 1 || stage.scrollWidth > stage.clientWidth + 1;
  let size = 1;
  do stage.style.setProperty("--fit", size);
  while (spills() && (size *= 0.93) > SMALLEST_FIT);
}

async function watch(code) {
  const refusal = await follow("/api/screen", code, (state) => {
    setText($("trouble"), "");
    show(state);
  }, (trouble) => {
    if (latest?.over) return;
    setText($("trouble"), trouble);
    if (latest) show(outOfTouch(latest));
  });
  if (latest) show(outOfTouch(latest));
  setText($("trouble"), refusal.message);
  askForCode(true);
  $("code").focus();
}

function askForCode(asking) {
  $("door").hidden = !asking;
  $("stage").hidden = asking;
}

$("door").addEventListener("submit", (event) => {
  event.preventDefault();
  askForCode(false);
  location.hash = codeIn($("code").value);
  watch(codeIn(location.hash));
});
$("full").hidden = !document.fullscreenEnabled;
$("full").addEventListener("click", () => document.documentElement.requestFullscreen());
addEventListener("resize", fit);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
watch(codeIn(location.hash));
