// Turns the pages of a scene that is too long for the board.

const PAGE_MS = 9_000;

setInterval(() => {
  const pages = [...document.querySelectorAll(".pages > .page")];
  const shown = Math.max(0, pages.findIndex((page) => page.hasAttribute("data-turned")));
  const next = (shown + 1) % pages.length;
  pages.forEach((page, index) => page.toggleAttribute("data-turned", index === next));
}, PAGE_MS);
