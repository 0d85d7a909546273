// Hold to talk. A short tap, or a key, starts and stops it instead, for those who cannot hold.

import { button } from "./dom.js";
import { pause, Refusal } from "./link.js";
import { Microphone } from "./microphone.js";

const TAP_MS = 350;
const LONGEST_MS = 29000;
const RETRY_MS = 1000;

export function talkButton(seat, sheet, draft, say) {
  const microphone = new Microphone();
  const node = button(".talk", "Hold to talk", () => !byPointer && toggle());
  let phase = "idle", pressedAt = 0, byPointer = false, closed = false, limit;
  let outbox = Promise.resolve();

  function enter(next, label) {
    phase = next;
    node.textContent = label;
    node.classList.toggle("on", phase === "recording");
  }

  function toggle() {
    if (phase === "recording") stop();
    else if (phase === "idle") start();
  }

  async function start() {
    enter("opening", "Opening the microphone…");
    try {
      await microphone.start();
    } catch {
      say("The microphone is not available. Allow it in this site’s settings, or type instead.");
      return enter("idle", "Hold to talk");
    }
    if (closed) return microphone.close();
    enter("recording", pressedAt ? "Listening. Let go to send" : "Listening. Tap to send");
    limit = setTimeout(stop, LONGEST_MS);
  }

  function stop() {
    clearTimeout(limit);
    enter("stopping", "Hold to talk");
    const recording = microphone.stop().finally(() => enter("idle", "Hold to talk"));
    outbox = outbox.then(async () => send(await recording));
  }

  async function send({ samples, rate }) {
    const take = Math.floor(Math.random() * 1e9);
    await draft.save();
    while (!closed) {
      try {
        return await seat.post(`voice?sheet=${sheet}&take=${take}&rate=${rate}`, samples);
      } catch (error) {
        if (error instanceof Refusal && error.status !== 429) return seat.complain(error);
        say("Still sending what you said…");
        await pause(RETRY_MS);
      }
    }
  }

  function release(event) {
    const held = pressedAt && event.timeStamp - pressedAt > TAP_MS;
    pressedAt = 0;
    if (phase !== "recording") return;
    if (held) stop();
    else enter("recording", "Listening. Tap to send");
  }

  node.addEventListener("pointerdown", (event) => {
    if (node.matches(":disabled")) return;
    byPointer = true;
    pressedAt = event.timeStamp;
    node.setPointerCapture(event.pointerId);
    toggle();
  });
  node.addEventListener("pointerup", release);
  node.addEventListener("pointercancel", release);
  // The click that ends a press has been dealt with. One that comes alone is a key or a screen reader.
  node.addEventListener("lostpointercapture", () => setTimeout(() => (byPointer = false), TAP_MS));
  node.addEventListener("keydown", () => (byPointer = false));
  node.addEventListener("contextmenu", (event) => event.preventDefault());

  return {
    node,
    /** Resolves when all that was said has reached keeper. */
    finish() {
      if (phase === "recording") stop();
      return outbox;
    },
    close() {
      closed = true;
      clearTimeout(limit);
      microphone.close();
    },
  };
}
