// Draws the melee's shields as large as the field allows, and moves each to its new place.

const FIT_STEPS = 6;
const MOVE_TIMING = { duration: 900, easing: "ease-in-out" };

const stage = document.getElementById("stage");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let places = new Map();

const bottom = (element) => element.offsetTop + element.offsetHeight;

function scaleToFit(property, fits) {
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
  const field = stage.querySelector(".melee-field");
  if (!field) return;
  const captives = [...stage.querySelectorAll(".captives")];
  scaleToFit("--fit", () => field.firstElementChild.offsetHeight <= field.clientHeight);
  scaleToFit("--fit-captives", () => captives.every((held) => bottom(held) <= bottom(held.parentElement)));
}

function measure() {
  const fighters = [...stage.querySelectorAll(".fighter")];
  return new Map(fighters.map((fighter) => [fighter.id, fighter.getBoundingClientRect()]));
}

function animateMoves() {
  for (const fighter of stage.querySelectorAll(".fighter")) {
    fighter.getAnimations().forEach((animation) => animation.finish());
  }
  for (const [id, to] of measure()) {
    const from = places.get(id);
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.height / to.height})`;
    document.getElementById(id).animate({ transform: [transform, "none"] }, MOVE_TIMING);
  }
}

stage.addEventListener("htmx:before:swap", () => (places = measure()));
stage.addEventListener("htmx:after:swap", () => {
  fit();
  if (!reducedMotion.matches) animateMoves();
});
addEventListener("resize", fit);
document.fonts.ready.then(fit);
fit();
