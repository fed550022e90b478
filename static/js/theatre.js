// Tells a beat that has just happened from one that is merely the present. A reload, a reconnect
// or a correction shows the present: its flourishes are cut short and nothing is heard.

let last = read();
let wasCutOff = false;
settle();

document.addEventListener("htmx:ws:close", () => (wasCutOff = true));
document.addEventListener("htmx:after:swap", () => {
  const [before, now] = [last, (last = read())];
  const isNews = !wasCutOff && follows(before, now);
  wasCutOff = false;
  if (now.id === before.id && now.beat === before.beat) return;
  if (isNews) document.dispatchEvent(new CustomEvent("tourney:beat", { detail: now.sounds }));
  else settle();
});

function read() {
  const scene = document.querySelector("[data-beat]");
  const { beat = "", sounds = "" } = scene?.dataset ?? {};
  return { id: scene?.id, beat, sounds: sounds.split(" ").filter(Boolean) };
}

// A beat is "pass.count", or starts with "new" in a scene where every change is news.
function follows(before, now) {
  if (now.beat.startsWith("new")) return true;
  if (now.id !== before.id) return now.beat === "1.0";
  const [[pass, count], [lastPass, lastCount]] = [now, before].map(({ beat }) => beat.split(".").map(Number));
  return pass > lastPass || (pass === lastPass && count > lastCount);
}

function settle() {
  for (const animation of document.getAnimations()) {
    const isOurs = animation.effect.target.closest(".picture, .dice, .banner");
    if (isOurs && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
}
