// What both pages show around the view: captions, the countdown and the twin of the listening chime.

import { $, h, setText } from "./dom.js";

const LAST_SECONDS = 5;
let countdown = null;
let captionsShown = "";

export function showStatus(state) {
  $("light").classList.toggle("on", state.listening);
  setText($("light"), state.listening ? "Listening" : "Not listening");
  countdown = state.countdown && { ...state.countdown, ends: performance.now() + 1000 * state.countdown.left };
  tick();
  const captions = JSON.stringify([state.said, state.captions]);
  if (captions === captionsShown) return;
  captionsShown = captions;
  $("earlier").textContent = state.captions.at(-2) ?? "";
  $("caption").replaceChildren(h("span", state.captions.at(-1)));
}

/** A page that has lost touch cannot know that the card has been covered since, so it covers it itself. */
export const outOfTouch = (state) => ({
  ...state,
  ...(state.secret && { view: { kind: "Notice", title: "One moment", lines: [] }, captions: [], heard: "" }),
  listening: false,
  countdown: null,
});

function tick() {
  $("clock").hidden = !countdown;
  if (!countdown) return;
  const left = Math.max(0, countdown.ends - performance.now()) / 1000;
  setText($("seconds"), String(Math.ceil(left)));
  $("clock").style.setProperty("--left", left / (countdown.length || 1));
  $("clock").classList.toggle("ending", left <= LAST_SECONDS);
}

setInterval(tick, 100);
