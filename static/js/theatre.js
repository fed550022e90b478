// Tells a beat that has just happened from one that is merely the present. A reload, a reconnect
// or a correction shows the present: its flourishes are cut short and nothing is heard.

let seen = new Map();
let wasCutOff = true;
look();

document.addEventListener("htmx:ws:close", () => (wasCutOff = true));
document.addEventListener("htmx:after:swap", look);

function look() {
  const scenes = [...document.querySelectorAll("[data-beat]")];
  for (const scene of scenes) {
    const { beat, sounds = "" } = scene.dataset;
    if (beat === seen.get(scene.id)) continue;
    if (wasCutOff || !follows(seen.get(scene.id), beat)) settle(scene.parentElement);
    else if (sounds) document.dispatchEvent(new CustomEvent("tourney:beat", { detail: sounds.split(" ") }));
  }
  seen = new Map(scenes.map((scene) => [scene.id, scene.dataset.beat]));
  wasCutOff = false;
}

// A beat is "pass.count", or starts with "new" in a scene where every change is news.
function follows(before, now) {
  if (now.startsWith("new")) return true;
  if (!before) return now === "1.0";
  const [[pass, count], [lastPass, lastCount]] = [now, before].map((beat) => beat.split(".").map(Number));
  return pass > lastPass || (pass === lastPass && count > lastCount);
}

function settle(scene) {
  for (const animation of scene.getAnimations({ subtree: true })) {
    const isOurs = animation.effect.target.closest(".picture, .dice, .banner");
    if (isOurs && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
}
