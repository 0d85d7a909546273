// Nobody touches the page while a card is read, and the display would go dark.

import { $, setText } from "./dom.js";

let lock;

/** A browser drops the lock when the page is hidden, and an iPhone grants it only after a tap. */
export function stayAwake() {
  for (const event of ["visibilitychange", "click", "keydown"]) document.addEventListener(event, takeLock);
  takeLock();
}

async function takeLock() {
  if (document.hidden || lock?.released === false) return;
  // A page served over plain HTTP has no wake lock.
  if (!navigator.wakeLock) return setText($("awake"), "Turn off auto-lock, or this screen may go dark.");
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  setText($("awake"), lock ? "" : "Tap anywhere to keep this screen on.");
}
