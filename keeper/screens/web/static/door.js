// Taking a seat: a new one, one that is being held, or one's own on another phone.

import { $, button, setText } from "./dom.js";
import { ask, codeIn, kept, wordsFor } from "./link.js";

const CODE_LETTERS = 6;
const LOOKING_MS = 2000;
let seated, refusedCode, shown;

/** Resolves to the token. */
export function openDoor(trouble) {
  document.body.classList.remove("in-game");
  setText($("trouble"), trouble);
  $("door").hidden = false;
  $("return").hidden = true;
  $("name").value = kept.get("name") ?? "";
  $("name").focus();
  showWhoIsAwaited();
  return new Promise((resolve) => (seated = resolve));
}

async function join(name, returning) {
  if ($("door").ariaBusy) return;
  $("door").ariaBusy = "true";
  const request = { name, returning, code: codeIn($("code").value), earlier: kept.get("earlier") ?? "" };
  try {
    const { token } = await ask("/api/join", "", request);
    for (const [key, value] of Object.entries({ token, name, earlier: token })) kept.set(key, value);
    setText($("trouble"), "");
    seated(token);
  } catch (error) {
    setText($("trouble"), wordsFor(error));
    $("return").hidden = error.reason !== "may-return";
  } finally {
    $("door").ariaBusy = null;
  }
}

/** keeper may have picked up the game that this phone was in. */
async function tryTheOldSeat() {
  const token = kept.get("earlier");
  if ($("door").hidden || !token || !(await ask("/api/seat", token).catch(() => null))) return;
  kept.set("token", token);
  setText($("trouble"), "");
  seated(token);
}

/** A wrong code is tried only once, since keeper allows few guesses. */
async function showWhoIsAwaited() {
  const code = codeIn($("code").value);
  if ($("door").hidden || code.length !== CODE_LETTERS || code === refusedCode) return;
  const { names } = await ask("/api/waiting", code).catch((error) => {
    if (error.reason === "code") refusedCode = code;
    return { names: [] };
  });
  if (shown === (shown = JSON.stringify(names))) return;
  $("awaited").hidden = !names.length;
  $("names").replaceChildren(...names.map((name) => button("", `I’m ${name}`, () => join(name, true))));
}

$("door").addEventListener("submit", (event) => {
  event.preventDefault();
  join($("name").value, event.submitter === $("return"));
});
const takeCode = () => ($("code").value = codeIn(location.hash));
addEventListener("hashchange", takeCode);
takeCode();
setInterval(showWhoIsAwaited, LOOKING_MS);
setInterval(tryTheOldSeat, LOOKING_MS);
