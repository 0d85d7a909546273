// The page for a TV or tablet.

import { stayAwake } from "./awake.js";
import { controls } from "./controls.js";
import { $, h, setText } from "./dom.js";
import { ask, codeIn, follow } from "./link.js";
import { closePanel, openGuide, openPanel } from "./panels.js";
import { qrCode } from "./pictures.js";
import { complain, outOfTouch, showStatus } from "./status.js";
import { draw, totals } from "./views.js";
import { wordsForm } from "./words.js";

const SMALLEST_FIT = 0.45;
const buttons = controls((tap) => ask("/api/screen/tap", "", tap).then(() => true, complain));
const say = (text) => ask("/api/screen/say", "", { text }).then(() => true, complain);
let latest, drawn, around, picked;

const invitation = ({ qr, address, code }) =>
  h("div.invite", qrCode(qr), h("p", "Scan to join by phone, or open ", h("b.address", address), " and give ", h("b", code)));

/** The code is large until a game begins, and under More from then on. */
function showAround({ view, join, game, over }) {
  const invited = !over && view.kind !== "Invitation" && join;
  const standings = game && view.kind !== "Scores" ? game.standings : [];
  if (around === (around = JSON.stringify([invited, standings, Boolean(game)]))) return;
  setText($("join"), invited && game ? `Phones: ${join.address}, code ${join.code}` : "");
  $("invite").hidden = !invited || Boolean(game);
  $("invite").replaceChildren(invited ? invitation(join) : "");
  $("totals").replaceChildren(totals(standings, null, "Totals") || "");
}

function show(state) {
  if (state.secret && !latest?.secret) closePanel();
  latest = state;
  buttons.show(state, state.may_tap);
  $("guide").hidden = !state.game || state.over;
  $("more").hidden = !state.may_tap || state.over;
  $("report").hidden = !state.has_report;
  $("typing").hidden = !(state.may_tap && state.controls.takes_words);
  showStatus(state);
  setText($("heard"), state.heard && `Heard: ${state.heard}`);
  showAround(state);
  if (!state.view.sheets) picked = null;
  const spotlight = picked ?? state.spotlight, picture = JSON.stringify([state.view, spotlight]);
  if (picture !== drawn) $("stage").replaceChildren(draw(state.view, spotlight, (who) => ((picked = who), show(latest))));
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
$("guide").addEventListener("click", () =>
  ask("/api/screen/guide", codeIn(location.hash)).then((guide) => openGuide(latest.game, guide), complain));
$("more").addEventListener("click", () =>
  openPanel("More", buttons.menu(), wordsForm("Type anything you would say to keeper", say), latest.join && invitation(latest.join)));
$("typing").append(wordsForm("Type your answer", say));
$("full").hidden = !document.fullscreenEnabled;
$("full").addEventListener("click", () => document.documentElement.requestFullscreen());
addEventListener("resize", fit);
stayAwake();
watch(codeIn(location.hash));
