// Keeps a board's key in its address, and shows its number while the mouse is in use.

const IDLE_MS = 3_000;

const { key } = document.getElementById("stage").dataset;
if (key) {
  const address = new URL(location.href);
  address.searchParams.set("as", key);
  history.replaceState(null, "", address);
}

let idleTimer;
addEventListener("pointermove", markActive);
addEventListener("pointerdown", markActive);

function markActive() {
  document.body.classList.add("is-mouse-active");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.remove("is-mouse-active"), IDLE_MS);
}
