// Turns the pages of a scene that is too long for the board.

const PAGE_MS = 9_000;

let timer;
let opened;
restart();

// A new scene's first page gets its full time, and so does that of a scene that follows a result.
document.addEventListener("htmx:after:swap", () => opened !== sceneKey() && restart());
document.addEventListener("animationend", ({ animationName }) => animationName === "sequel" && restart());

function sceneKey() {
  const pages = document.querySelector(".pages");
  return pages?.closest("[id]").id;
}

function restart() {
  opened = sceneKey();
  clearInterval(timer);
  timer = setInterval(turn, PAGE_MS);
}

function turn() {
  const pages = [...document.querySelectorAll(".pages > .page")];
  if (pages.length && getComputedStyle(pages[0]).visibility === "hidden") return;
  const shown = Math.max(0, pages.findIndex((page) => page.hasAttribute("data-turned")));
  const next = (shown + 1) % pages.length;
  pages.forEach((page, index) => page.toggleAttribute("data-turned", index === next));
}
