// Plays a beat's animation and sound only if the beat has just happened. After a reload, a reconnect
// or a correction, the board skips to the end of the animation and stays silent.

let seen = new Map();
let wasDisconnected = true;
checkBeats();

document.addEventListener("htmx:ws:close", () => (wasDisconnected = true));
document.addEventListener("htmx:after:swap", checkBeats);

function checkBeats() {
  const scenes = [...document.querySelectorAll("[data-beat]")];
  for (const scene of scenes) {
    const { beat, sounds = "" } = scene.dataset;
    if (beat === seen.get(scene.id)) continue;
    if (wasDisconnected || !isLaterBeat(seen.get(scene.id), beat)) finishAnimations(scene.parentElement);
    else if (sounds) document.dispatchEvent(new CustomEvent("tourney:beat", { detail: sounds.split(" ") }));
  }
  seen = new Map(scenes.map((scene) => [scene.id, scene.dataset.beat]));
  wasDisconnected = false;
}

// A beat is "pass.count", or starts with "new" in a scene where every change is animated.
function isLaterBeat(before, now) {
  if (now.startsWith("new")) return true;
  if (!before) return now === "1.0";
  const [[pass, count], [lastPass, lastCount]] = [now, before].map((beat) => beat.split(".").map(Number));
  return pass > lastPass || (pass === lastPass && count > lastCount);
}

function finishAnimations(scene) {
  for (const animation of scene.getAnimations({ subtree: true })) {
    const isOurs = animation.effect.target.closest(".picture, .contest-picture, .dice, .banner, .battle, .pageant");
    if (isOurs && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
}
