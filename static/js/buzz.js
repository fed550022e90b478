// Makes sure that a player notices when he is wanted: by a buzz where the phone can, in the tab's
// title, and by a bar that leads to the card whenever that is out of sight.

// How much of the card must be on screen before the bar is put away.
const IN_SIGHT_PX = 120;
// A player who touched the screen this recently is looking at it, and needs no flash.
const ATTENTIVE_MS = 8_000;

const dialog = document.getElementById("dialog");
const title = document.title;
const wanted = () => document.querySelector("[data-wanted]").dataset.wanted.split(" ");
const bar = () => document.querySelector("#summons a");
const cardOf = (link) => (link?.hash ? document.getElementById(link.hash.slice(1)) : null);
let known = wanted();
let knownBeforeDialog = known;
let lastTouch = 0;

function hideBarAtTheCard() {
  const box = cardOf(bar())?.getBoundingClientRect();
  const isInSight = box && box.top > -IN_SIGHT_PX / 2 && box.top < innerHeight - IN_SIGHT_PX;
  const fillsScreen = box && box.top <= 0 && box.bottom > innerHeight / 2;
  document.body.classList.toggle("is-at-the-card", Boolean(isInSight || fillsScreen));
}

// An open dialog makes the page behind it inert, so it needs a bar of its own.
function copyBarToDialog() {
  if (!dialog.open) knownBeforeDialog = known;
  const link = dialog.open && bar();
  const due = link && !knownBeforeDialog.includes(link.dataset.key) ? link : null;
  const copy = dialog.querySelector(".summons");
  if (copy?.dataset.key === due?.dataset.key) return;
  copy?.remove();
  if (due) dialog.prepend(due.cloneNode(true));
}

function callForAttention() {
  // A browser refuses to vibrate, and complains, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (!document.activeElement.matches("input")) scrollTo({ top: 0 });
  document.body.classList.toggle("is-flashing", Date.now() - lastTouch > ATTENTIVE_MS);
}

function update() {
  if (wanted().some((key) => key && !known.includes(key))) callForAttention();
  known = wanted();
  document.title = bar() ? `${bar().querySelector("b").textContent}! · ${title}` : title;
  copyBarToDialog();
  hideBarAtTheCard();
}

document.addEventListener("htmx:after:swap", update);
addEventListener("scroll", hideBarAtTheCard, { passive: true });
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
