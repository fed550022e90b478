// Plays the board's sound, which is off at first. A browser allows audio only after a click or a key,
// so the switch is on the board itself; `?sound` is for a kiosk or a stream, which need neither.

import { SOUND_EFFECTS } from "./sound-effects.js";

const button = document.getElementById("sound");
let out;

button.addEventListener("click", () => {
  toggle();
  play(["trumpet"]);
});
document.addEventListener("tourney:beat", (event) => play(event.detail));
if (new URLSearchParams(location.search).has("sound")) {
  toggle();
  addEventListener("pointerdown", () => out?.context.resume());
}

function toggle() {
  out?.context.close();
  out = out ? null : new DynamicsCompressorNode(new AudioContext());
  out?.connect(out.context.destination);
  button.setAttribute("aria-pressed", Boolean(out));
}

function play(names) {
  // A suspended context would queue every sound, and play them all when it resumes.
  if (!out || (out.context.state !== "running" && !navigator.userActivation?.isActive)) return;
  for (const name of names) SOUND_EFFECTS[name](out, out.context.currentTime + 0.02);
}
