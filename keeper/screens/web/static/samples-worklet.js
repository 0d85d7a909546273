// Runs on the browser's audio thread, and hands the page blocks of 16-bit samples.

const BLOCK = 2048;

registerProcessor("samples", class extends AudioWorkletProcessor {
  block = new Int16Array(BLOCK);
  filled = 0;

  process([[channel = []]]) {
    for (const sample of channel) {
      this.block[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === BLOCK) {
        this.port.postMessage(this.block);
        this.filled = 0;
      }
    }
    return true;
  }
});
