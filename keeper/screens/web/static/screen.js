// The page for a TV or tablet.

import { stayAwake } from "./awake.js";
import { $, setText } from "./dom.js";
import { codeIn, follow } from "./link.js";
import { outOfTouch, showStatus } from "./status.js";
import { draw } from "./views.js";

const SMALLEST_FIT = 0.45;
let latest, drawn;

function show(state) {
  latest = state;
  showStatus(state);
  setText($("heard"), state.heard && `Heard: ${state.heard}`);
  const join = state.view.kind !== "Invitation" && state.join;
  setText($("join"), join ? `Phones: ${join.address}, code ${join.code}` : "");
  const picture = JSON.stringify([state.view, state.spotlight]);
  if (picture !== drawn) $("stage").replaceChildren(draw(state.view, state.spotlight));
  drawn = picture;
  fit();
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
stayAwake();
watch(codeIn(location.hash));
