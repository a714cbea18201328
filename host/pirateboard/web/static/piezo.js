// Sounds what the board's piezo sounds. A browser allows that only after a first click or key.

import { on } from "./table.js";

const VOLUME = 0.05;
let voice;

function wake() {
  if (!voice) {
    const context = new AudioContext();
    voice = {
      context,
      wave: new OscillatorNode(context, { type: "square" }),
      gain: new GainNode(context, { gain: 0 }),
    };
    voice.wave.connect(voice.gain).connect(context.destination);
    voice.wave.start();
  }
  voice.context.resume();
}

for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake);

on("tone", (hz) => {
  if (!voice) return;
  const now = voice.context.currentTime;
  if (hz) voice.wave.frequency.setValueAtTime(hz, now);
  voice.gain.gain.setTargetAtTime(hz ? VOLUME : 0, now, 0.003);
});
