// Lets the DM drag a knight to another seed. The drop sends the same form as typing its number.

let dragged = null;

const seedAt = (event) => event.target.closest?.(".seeds > li");
const canDropOn = (seed) => seed && dragged && seed !== dragged && seed.parentNode === dragged.parentNode;
const unmark = () => document.querySelector(".seeds .drop")?.classList.remove("drop");

document.addEventListener("dragstart", (event) => {
  dragged = seedAt(event);
  // Safari and Firefox begin no drag that carries nothing.
  if (dragged) event.dataTransfer.setData("text/plain", dragged.innerText);
});

document.addEventListener("dragover", (event) => {
  unmark();
  if (!canDropOn(seedAt(event))) return;
  event.preventDefault();
  seedAt(event).classList.add("drop");
});

document.addEventListener("drop", (event) => {
  if (!canDropOn(seedAt(event))) return;
  event.preventDefault();
  const form = dragged.querySelector("form");
  form.place.value = seedAt(event).querySelector("form").place.defaultValue;
  form.requestSubmit();
});

document.addEventListener("dragend", () => {
  dragged = null;
  unmark();
});
