// Alerts a player whose input is needed: by vibration where the phone supports it, in the tab's
// title, and by a bar that leads to the card whenever the card is off screen.

// How much of the card must be on screen before the bar is hidden.
const VISIBLE_PX = 120;
// A player who touched the screen this recently is looking at it, and needs no flash.
const ATTENTIVE_MS = 8_000;

const dialog = document.getElementById("dialog");
const title = document.title;
const wanted = () => document.querySelector("[data-wanted]").dataset.wanted.split(" ");
const bar = () => document.querySelector("#summons a");
const cardOf = (link) => (link?.hash ? document.getElementById(link.hash.slice(1)) : null);
let knownKeys = wanted();
let keysBeforeDialog = knownKeys;
let lastTouch = 0;

function hideBarIfCardVisible() {
  const box = cardOf(bar())?.getBoundingClientRect();
  const isVisible = box && box.top > -VISIBLE_PX / 2 && box.top < innerHeight - VISIBLE_PX;
  const fillsScreen = box && box.top <= 0 && box.bottom > innerHeight / 2;
  document.body.classList.toggle("is-card-visible", Boolean(isVisible || fillsScreen));
}

// An open dialog makes the page behind it inert, so it needs a bar of its own.
function copyBarToDialog() {
  if (!dialog.open) keysBeforeDialog = knownKeys;
  const link = dialog.open && bar();
  const due = link && !keysBeforeDialog.includes(link.dataset.key) ? link : null;
  const copy = dialog.querySelector(".summons");
  if (copy?.dataset.key === due?.dataset.key) return;
  copy?.remove();
  if (due) dialog.prepend(due.cloneNode(true));
}

function alertPlayer() {
  // A browser refuses to vibrate, and complains, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (!document.activeElement.matches("input")) scrollTo({ top: 0 });
  document.body.classList.toggle("is-flashing", Date.now() - lastTouch > ATTENTIVE_MS);
}

function update() {
  if (wanted().some((key) => key && !knownKeys.includes(key))) alertPlayer();
  knownKeys = wanted();
  document.title = bar() ? `${bar().querySelector("b").textContent}! · ${title}` : title;
  copyBarToDialog();
  hideBarIfCardVisible();
}

document.addEventListener("htmx:after:swap", update);
addEventListener("scroll", hideBarIfCardVisible, { passive: true });
addEventListener("pointerdown", () => {
  lastTouch = Date.now();
  document.body.classList.remove("is-flashing");
});
document.addEventListener("click", (event) => {
  const card = cardOf(event.target.closest(".summons"));
  if (!card) return;
  event.preventDefault();
  dialog.close();
  card.scrollIntoView();
});
update();
