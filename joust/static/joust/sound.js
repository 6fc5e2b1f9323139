// The sounds of the lists, made from noise and sine waves. Nothing plays until it is asked for.
let audio = null;

export function setSound(isOn) {
  audio?.close();
  audio = isOn ? new AudioContext() : null;
}

function play(source, shaped, { at, seconds, loudness }) {
  const [start, gain] = [audio.currentTime + at, audio.createGain()];
  gain.gain.setValueAtTime(loudness, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  shaped.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function tone(frequency, at, seconds, loudness, type = "sine") {
  const wave = new OscillatorNode(audio, { frequency, type });
  play(wave, wave, { at, seconds, loudness });
}

function noise(frequency, at, seconds, loudness) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  play(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), { at, seconds, loudness });
}

const crack = () => (noise(2200, 0, 0.25, 1), noise(700, 0.03, 0.3, 0.8));
const ring = () => [880, 1370, 2120].forEach((frequency) => tone(frequency, 0, 1, 0.15));
const BLOWS = {
  both_helmets: ring,
  helmet: ring,
  unhorsing: () => (crack(), tone(65, 0.45, 0.5, 0.9), noise(300, 0.45, 0.5, 0.8)),
  seat_kept: crack,
  lance: crack,
  glance: () => noise(4500, 0, 0.35, 0.4),
  miss: () => noise(900, 0, 0.5, 0.2),
};

document.addEventListener("drama:charge", () => {
  if (!audio) return;
  for (let hoof = 0; hoof < 12; hoof++) noise(180, Math.floor(hoof / 3) * 0.25 + (hoof % 3) * 0.055, 0.09, 0.4 + hoof / 12);
});

document.addEventListener("drama:blow", ({ detail: { blow, isLast } }) => {
  if (!audio) return;
  BLOWS[blow]?.();
  if (isLast) [392, 523, 659, 784].forEach((note, at) => tone(note, 1 + at * 0.16, at < 3 ? 0.25 : 1, 0.12, "sawtooth"));
});
