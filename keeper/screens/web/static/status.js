// What both pages show around the view: captions, the countdown and the twin of the listening chime.

import { $, h, setText } from "./dom.js";
import { wordsFor } from "./link.js";

const LAST_SECONDS = 5;
const COMPLAINT_MS = 5000;
const LONG_CAPTION = 70;
let countdown = null;
let captionsShown = "";

export function complain(error) {
  const words = wordsFor(error);
  setText($("trouble"), words);
  setTimeout(() => $("trouble").textContent === words && setText($("trouble"), ""), COMPLAINT_MS);
}

export function showStatus(state) {
  setText($("round"), state.game?.round ?? "");
  $("light").classList.toggle("on", state.listening);
  setText($("light"), state.listening ? "Listening" : "Not listening");
  countdown = state.countdown && { ...state.countdown, ends: performance.now() + 1000 * state.countdown.left };
  tick();
  const captions = JSON.stringify([state.said, state.captions, state.lines]);
  if (captions === captionsShown) return;
  captionsShown = captions;
  const latest = state.captions.at(-1), isInView = (line) => state.view.lines?.includes(line) && state.view.sheets;
  const earlier = state.lines.at(-1) === latest && !state.secret ? state.lines.slice(0, -1) : state.lines;
  $("earlier").replaceChildren(...earlier.filter((line) => !isInView(line)).map((line) => h("span", `${line} `)));
  $("caption").replaceChildren(h("span", latest));
  const said = $("caption").parentNode;
  said.classList.toggle("long", $("caption").textContent.length > LONG_CAPTION);
  said.scrollTop = said.scrollHeight;
}

/** A page that has lost touch cannot know that the card has been covered since, so it covers it itself. */
export const outOfTouch = (state) => ({
  ...state,
  ...(state.secret && { view: { kind: "Notice", title: "One moment", lines: [] }, captions: [], heard: "" }),
  listening: false,
  countdown: countdown && { ...countdown, left: (countdown.ends - performance.now()) / 1000 },
  controls: { ...state.controls, buttons: [] },
});

export const isTimeUp = () => Boolean(countdown) && countdown.ends < performance.now();

function tick() {
  $("clock").hidden = !countdown;
  if (!countdown) return;
  const left = Math.max(0, countdown.ends - performance.now()) / 1000;
  setText($("seconds"), String(Math.ceil(left)));
  $("clock").style.setProperty("--left", left / (countdown.length || 1));
  $("clock").classList.toggle("ending", left <= LAST_SECONDS);
}

setInterval(tick, 100);
