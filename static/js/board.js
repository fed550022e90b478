// Keeps a board's key in its address, and shows its number while somebody is at its mouse.

const IDLE_MS = 3_000;

const { key } = document.getElementById("stage").dataset;
if (key) {
  const address = new URL(location.href);
  address.searchParams.set("as", key);
  history.replaceState(null, "", address);
}

let idle;
addEventListener("pointermove", wake);
addEventListener("pointerdown", wake);

function wake() {
  document.body.classList.add("attended");
  clearTimeout(idle);
  idle = setTimeout(() => document.body.classList.remove("attended"), IDLE_MS);
}
