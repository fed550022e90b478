// Buzzes, and comes back to the top of the page, when the player is newly wanted.

const wanted = () => document.querySelector("[data-wanted]").dataset.wanted.split(" ");
let known = wanted();

document.addEventListener("htmx:after:swap", () => {
  const isNew = wanted().some((call) => call && !known.includes(call));
  known = wanted();
  if (!isNew) return;
  // A browser refuses to vibrate, and complains, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (!document.activeElement.matches("input")) scrollTo({ top: 0 });
});
