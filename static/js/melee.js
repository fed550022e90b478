// Draws the melee's shields as large as the field allows, and marches each to its new place.

const FIT_STEPS = 6;
const MARCH = { duration: 900, easing: "ease-in-out" };

const stage = document.getElementById("stage");
const still = matchMedia("(prefers-reduced-motion: reduce)");
let places = new Map();

const bottom = (element) => element.offsetTop + element.offsetHeight;

function enlarge(property, fits) {
  let [low, high] = [0.1, 1];
  for (let step = 0; step < FIT_STEPS; step++) {
    const scale = (low + high) / 2;
    stage.style.setProperty(property, scale);
    if (fits()) low = scale;
    else high = scale;
  }
  stage.style.setProperty(property, low);
}

function fit() {
  const fray = stage.querySelector(".fray");
  if (!fray) return;
  const captives = [...stage.querySelectorAll(".captives")];
  enlarge("--fit", () => fray.firstElementChild.offsetHeight <= fray.clientHeight);
  enlarge("--fit-captives", () => captives.every((held) => bottom(held) <= bottom(held.parentElement)));
}

function measure() {
  const fighters = [...stage.querySelectorAll(".fighter")];
  return new Map(fighters.map((fighter) => [fighter.id, fighter.getBoundingClientRect()]));
}

function march() {
  for (const fighter of stage.querySelectorAll(".fighter")) {
    fighter.getAnimations().forEach((animation) => animation.finish());
  }
  for (const [id, to] of measure()) {
    const from = places.get(id);
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.height / to.height})`;
    document.getElementById(id).animate({ transform: [transform, "none"] }, MARCH);
  }
}

stage.addEventListener("htmx:before:swap", () => (places = measure()));
stage.addEventListener("htmx:after:swap", () => {
  fit();
  if (!still.matches) march();
});
addEventListener("resize", fit);
document.fonts.ready.then(fit);
fit();
