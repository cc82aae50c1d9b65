// The sounds themselves. A note is [start, length, wave, hertz at its start, hertz at its end, loudness], in seconds.
// Noise is filtered to a band that glides likewise. A phone's speaker plays little below 300 Hz.
export const SOUNDS = {
  hit: [[0, 0.09, "noise", 2400, 900, 0.6], [0, 0.16, "square", 900, 420, 0.16]],
  hurt: [[0, 0.12, "noise", 700, 300, 0.7], [0, 0.26, "sawtooth", 240, 90, 0.26]],
  miss: [[0, 0.26, "noise", 1500, 6000, 0.42]],
  last_hit: [[0, 0.08, "triangle", 1976, 1976, 0.2], [0.06, 0.24, "triangle", 2637, 2637, 0.2]],
  kill: [
    [0, 0.3, "noise", 1200, 200, 0.6],
    [0, 0.4, "sawtooth", 330, 80, 0.2],
    [0.2, 0.6, "square", 311, 311, 0.1],
    [0.2, 0.6, "square", 466, 466, 0.1],
  ],
  start: [[0, 0.2, "triangle", 523, 523, 0.36], [0.14, 0.2, "triangle", 784, 784, 0.36], [0.28, 0.4, "triangle", 1047, 1047, 0.4]],
  your_turn: [[0, 0.12, "sine", 660, 660, 0.22], [0.09, 0.26, "sine", 880, 880, 0.22]],
};

const ATTACK = 0.006;

export const secondsOf = (name) => Math.max(...SOUNDS[name].map(([start, length]) => start + length));

/** A source, the node that its sound leaves by, and the pitch to glide. */
function voice(audio, wave, length) {
  if (wave !== "noise") {
    const tone = new OscillatorNode(audio, { type: wave });
    return [tone, tone, tone.frequency];
  }
  const buffer = audio.createBuffer(1, Math.ceil(length * audio.sampleRate), audio.sampleRate);
  // The noise is seeded, because so short a burst would otherwise have another colour each time.
  let seed = 1;
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => (seed = (seed * 48271) % (2 ** 31 - 1)) / 2 ** 30 - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const band = noise.connect(new BiquadFilterNode(audio, { type: "bandpass" }));
  return [noise, band, band.frequency];
}

export function schedule(audio, name, when) {
  for (const [offset, length, wave, from, to, loudness] of SOUNDS[name]) {
    const [start, end] = [when + offset, when + offset + length];
    const [source, output, pitch] = voice(audio, wave, length);
    const volume = new GainNode(audio, { gain: 0 });
    pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + ATTACK).exponentialRampToValueAtTime(loudness / 30, end);
    output.connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(end);
  }
}
