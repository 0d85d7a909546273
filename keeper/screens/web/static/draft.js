// A sheet's boxes, kept in step with keeper. An edit stays on the phone until keeper has it.

import { kept, pause, Refusal } from "./link.js";

const BETWEEN_SAVES_MS = 120;
const RETRY_MS = 1000;

export class Draft {
  #seat; #sheet; #changed; #unsent; #saving; #closed;
  #saved = { boxes: [], done: false };

  /** `key` names the sheet even after a crash, when its number may be another. */
  constructor(seat, sheet, key, changed) {
    this.#seat = seat;
    this.#sheet = sheet;
    this.#changed = changed;
    const left = kept.get("unsent");
    this.#unsent = left?.key === key ? { ...left, sheet } : { sheet, key, boxes: {} };
    this.save();
  }

  box(index) {
    return this.#unsent.boxes[index] ?? this.#saved.boxes[index] ?? "";
  }

  get done() {
    return this.#unsent.done ?? this.#saved.done;
  }

  write(index, text) {
    this.#unsent.boxes[index] = text;
    this.#edited();
  }

  /** keeper hears of it only after `first`, so that a recording on its way is not locked out. */
  async finish(done, first) {
    await first;
    this.#unsent.done = done;
    this.#edited();
  }

  receive(saved) {
    this.#saved = saved;
    this.#changed();
  }

  /** Resolves when keeper has every edit so far. */
  save() {
    return (this.#saving ??= this.#sendAll().finally(() => (this.#saving = null)));
  }

  get hasUnsentBoxes() {
    return Object.keys(this.#unsent.boxes).length > 0;
  }

  /** What is unsent stays on the phone, in case this sheet is handed out again. */
  close() {
    this.#closed = true;
  }

  #edited() {
    if (this.#closed) return;
    kept.set("unsent", this.#unsent);
    this.#changed();
    this.save();
  }

  async #sendAll() {
    while (!this.#closed && (this.hasUnsentBoxes || "done" in this.#unsent)) {
      const sent = JSON.parse(JSON.stringify(this.#unsent));
      try {
        await this.#seat.post("draft", sent);
      } catch (error) {
        if (!(error instanceof Refusal) || [401, 429, 503].includes(error.status) || ["paused", "locked"].includes(error.reason)) {
          await pause(RETRY_MS);
          continue;
        }
        this.#seat.complain(error);
      }
      this.#forget(sent);
      await pause(BETWEEN_SAVES_MS);
    }
  }

  #forget(sent) {
    const { boxes, done } = this.#unsent;
    for (const index in sent.boxes) if (boxes[index] === sent.boxes[index]) delete boxes[index];
    if (done === sent.done) delete this.#unsent.done;
    if (!this.#closed) kept.set("unsent", this.#unsent);
  }
}
