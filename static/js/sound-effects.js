// Synthesises the board's sounds from noise and oscillators. Each takes a node to play into and a time.

const STRIDE = 0.4;
const HOOFBEATS = [0, 0.07, 0.16];
const [G4, C5, E5, G5] = [392, 523.25, 659.25, 783.99];

export const SOUND_EFFECTS = {
  hooves(out, at) {
    for (let stride = 0; stride < 4; stride++) {
      for (const [hoof, lag] of HOOFBEATS.entries()) {
        const [time, gain] = [at + stride * STRIDE + lag, 0.15 + 0.08 * stride + 0.05 * hoof];
        tone(out, time, { from: 150 - 20 * hoof, to: 55, seconds: 0.1, gain });
        hiss(out, time, { from: 700, seconds: 0.05, gain });
      }
    }
  },
  dice(out, at) {
    for (const lag of [0.3, 0.41, 0.48, 0.53]) hiss(out, at + lag, { from: 2600, sharpness: 6, seconds: 0.04, gain: 0.9 });
  },
  crash(out, at) {
    tone(out, at, { from: 130, to: 40, seconds: 0.4, gain: 0.5 });
    hiss(out, at, { from: 2200, to: 300, sharpness: 0.5, seconds: 0.5, gain: 0.5 });
    ring(out, at, 410, 0.06);
  },
  clang(out, at) {
    hiss(out, at, { from: 3000, to: 6000, seconds: 0.25, gain: 0.3 });
    ring(out, at, 880, 0.12);
  },
  whoosh(out, at) {
    hiss(out, at, { from: 1800, to: 350, sharpness: 2, rise: 0.15, seconds: 0.55, gain: 0.9 });
  },
  splinters(out, at) {
    for (let chip = 0; chip < 9; chip++) {
      hiss(out, at + 0.004 * chip * chip, { from: 1200 + 2400 * Math.random(), sharpness: 2, seconds: 0.09, gain: 1 - 0.09 * chip });
    }
  },
  // The rider is in the air for most of a second.
  fall(out, at) {
    tone(out, at + 0.7, { from: 90, to: 32, seconds: 0.5, gain: 0.6 });
    for (const [clatter, pitch] of [520, 690, 450, 610].entries()) ring(out, at + 0.7 + 0.08 * clatter, pitch, 0.04, 0.2);
  },
  // The string, the flight, and the straw.
  arrow(out, at) {
    tone(out, at, { type: "triangle", from: 220, to: 140, seconds: 0.18, gain: 0.35 });
    hiss(out, at, { from: 4200, to: 1400, sharpness: 3, rise: 0.2, seconds: 0.6, gain: 0.4 });
    tone(out, at + 0.7, { from: 190, to: 60, seconds: 0.14, gain: 0.6 });
  },
  thud(out, at) {
    tone(out, at + 0.9, { from: 95, to: 32, seconds: 0.45, gain: 0.7 });
    hiss(out, at + 0.9, { from: 500, to: 150, seconds: 0.25, gain: 0.5 });
  },
  chime(out, at) {
    ring(out, at + 1, 1320, 0.1);
  },
  lute(out, at) {
    for (const [note, pitch] of [G4, C5, E5, G5, E5, C5].entries()) tone(out, at + 0.13 * note, { type: "triangle", from: pitch / 2, seconds: 0.7, gain: 0.25 });
  },
  gulp(out, at) {
    for (const lag of [0.3, 0.55, 0.8]) tone(out, at + lag, { from: 120, to: 330, seconds: 0.13, gain: 0.45 });
  },
  applause(out, at) {
    for (let clap = 0; clap < 40; clap++) {
      hiss(out, at + 0.8 + 1.2 * Math.random(), { from: 1100 + 1400 * Math.random(), sharpness: 2, seconds: 0.05, gain: 0.5 });
    }
  },
  groan(out, at) {
    for (const from of [147, 165, 196]) tone(out, at + 0.8, { type: "triangle", from, to: 0.7 * from, rise: 0.15, hold: 0.3, seconds: 1, gain: 0.12 });
  },
  trumpet(out, at) {
    playTrumpet(out, at, [[G4, 1], [C5, 4]]);
  },
  fanfare(out, at) {
    playTrumpet(out, at, [[G4, 1], [C5, 1], [E5, 1], [G5, 3], [E5, 1], [G5, 7]]);
    playTrumpet(out, at + 3 * 0.14, [[E5, 3], [C5, 1], [C5, 7]]);
  },
};

function envelope(out, at, { rise = 0.004, hold = 0, seconds, gain }) {
  const node = new GainNode(out.context, { gain: 0 });
  node.gain.setValueAtTime(0, at).linearRampToValueAtTime(gain, at + rise);
  node.gain.setValueAtTime(gain, at + rise + hold).exponentialRampToValueAtTime(0.001, at + seconds);
  node.connect(out);
  return node;
}

function tone(out, at, { type = "sine", from, to = from, ...shape }) {
  const source = new OscillatorNode(out.context, { type });
  source.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + shape.seconds);
  source.connect(envelope(out, at, shape));
  source.start(at);
  source.stop(at + shape.seconds);
}

function hiss(out, at, { from, to = from, sharpness = 1, ...shape }) {
  const { context } = out;
  const buffer = context.createBuffer(1, context.sampleRate * shape.seconds, context.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  const filter = new BiquadFilterNode(context, { type: "bandpass", Q: sharpness });
  filter.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + shape.seconds);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(filter).connect(envelope(out, at, shape));
  source.start(at);
}

// Struck plate has overtones that are not multiples of its note.
function ring(out, at, pitch, gain, seconds = 0.7) {
  for (const ratio of [1, 1.59, 2.76, 4.07]) tone(out, at, { from: pitch * ratio, seconds: seconds / Math.sqrt(ratio), gain: gain / ratio });
}

function playTrumpet(out, at, notes) {
  const bell = new BiquadFilterNode(out.context, { frequency: 2400 });
  bell.connect(out);
  for (const [pitch, beats] of notes) {
    const length = 0.14 * beats;
    for (const from of [pitch, pitch * 1.004]) tone(bell, at, { type: "sawtooth", from, rise: 0.025, hold: 0.7 * length, seconds: length + 0.12, gain: 0.07 });
    at += length;
  }
}
