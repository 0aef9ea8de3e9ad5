// Sends the microphone's sound to the host, for as long as the host says that it listens.

const FAULTS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };
const RETRY_MS = 2000;
let session = null;

export function listen(wanted) {
  if (wanted && !session) open((session = new AbortController()).signal);
  if (!wanted) {
    session?.abort();
    session = null;
  }
}

function open(signal) {
  const socket = new WebSocket(`ws://${location.host}/microphone`);
  const send = (data) => socket.readyState === WebSocket.OPEN && socket.send(data);
  signal.addEventListener("abort", () => socket.close());
  // A microphone may be plugged in, or allowed, at any time.
  socket.onopen = async () => {
    while (!signal.aborted) {
      await capture(send, signal).then(() => send("missing"), ({ name }) => send(FAULTS[name] ?? "failed"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  };
}

// Returns when the microphone is unplugged, or no longer wanted.
async function capture(send, signal) {
  // What a browser does to a telephone call would eat the start of a shout.
  const raw = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const mediaStream = await navigator.mediaDevices.getUserMedia({ audio: raw });
  const [track] = mediaStream.getTracks();
  const audio = new AudioContext();
  try {
    await audio.audioWorklet.addModule("/static/hearing/samples.js");
    const samples = new AudioWorkletNode(audio, "samples", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
    const lowPass = () => new BiquadFilterNode(audio, { frequency: 7200, Q: 0 });
    new MediaStreamAudioSourceNode(audio, { mediaStream }).connect(lowPass()).connect(lowPass()).connect(samples);
    let begun = false;
    samples.port.onmessage = ({ data }) => {
      if (!begun) send("open");
      begun = true;
      send(data);
      const level = document.getElementById("level");
      if (level) level.value = Math.max(level.value - 1.5, 20 * Math.log10(Math.max(1, ...data) / 32768));
    };
    await new Promise((resolve) => {
      track.onended = resolve;
      signal.addEventListener("abort", resolve);
      if (signal.aborted) resolve();
    });
  } finally {
    track.stop();
    audio.close();
  }
}
