// Raw samples, because browsers agree on no compressed format. They leave the phone only when recorded.

import { pause } from "./link.js";

const HIGHEST_RATE = 48000;
// People start as they press and let go as they finish.
const LEAD_SECONDS = 0.3;
const TAIL_MS = 300;
const STALLED_MS = 1000;

export class Microphone {
  #context; #stream; #recording;
  #blocks = [];
  #heardAt = 0;

  /** It stays open until the sheet is locked, so that only the first press has to wait for it. */
  async start() {
    // After a call or the lock screen, Safari's context may refuse to resume, or resume with its clock frozen.
    if (!this.#stream?.active || performance.now() - this.#heardAt > STALLED_MS) await this.#open();
    await this.#context.resume();
    this.#recording = true;
  }

  async stop() {
    const rate = this.#context.sampleRate;
    await pause(TAIL_MS);
    this.#recording = false;
    return { samples: new Blob(this.#blocks.splice(0)), rate };
  }

  close() {
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#context?.close();
    this.#context = this.#stream = null;
  }

  async #open() {
    this.close();
    // Safari lets a context start only while the press is fresh, so it is made before asking.
    let context = new AudioContext();
    if (context.sampleRate > HIGHEST_RATE) {
      context.close();
      context = new AudioContext({ sampleRate: HIGHEST_RATE });
    }
    this.#context = context;
    await context.audioWorklet.addModule("/static/samples-worklet.js");
    this.#stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
    const tap = new AudioWorkletNode(context, "samples");
    tap.port.onmessage = ({ data }) => this.#keep(data, context.sampleRate);
    context.createMediaStreamSource(this.#stream).connect(tap).connect(context.destination);
  }

  #keep(block, rate) {
    this.#heardAt = performance.now();
    this.#blocks.push(block);
    if (!this.#recording) this.#blocks = this.#blocks.slice(-Math.ceil((LEAD_SECONDS * rate) / block.length));
  }
}
