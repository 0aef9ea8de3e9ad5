// An audio worklet: turns the microphone's sound into pieces of 40 ms, in 16 bits at 16 kHz.

const STEP = sampleRate / 16000;

registerProcessor("samples", class extends AudioWorkletProcessor {
  piece = new Int16Array(640);
  filled = 0;
  at = 0; // of the next sample, in the input's samples after `last`
  last = 0;

  process([[input = []]]) {
    for (const value of input) {
      for (; this.at < 1; this.at += STEP) {
        this.piece[this.filled++] = 32767 * Math.max(-1, Math.min(1, this.last + (value - this.last) * this.at));
        if (this.filled < this.piece.length) continue;
        this.port.postMessage(this.piece);
        this.filled = 0;
      }
      this.at -= 1;
      this.last = value;
    }
    return true;
  }
});
