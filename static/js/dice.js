// Real dice with no mouse: the cursor waits in the next box, and fast typing is not lost.

const sent = new WeakSet();
let typedAhead = [];

const nextBox = () => [...document.querySelectorAll("[data-die]")].find((box) => !sent.has(box));

function enter(box, keys) {
  box.focus();
  while (keys.length) {
    const key = keys.shift();
    if (key === "Enter") return box.form.requestSubmit();
    box.value += key;
  }
}

function moveOn() {
  // Never take the cursor from anywhere that the DM has put it.
  const focused = document.activeElement;
  const box = nextBox();
  if (box && (focused === document.body || sent.has(focused))) enter(box, typedAhead);
  else if (!sent.has(focused)) typedAhead = [];
}

document.addEventListener("submit", (event) => {
  const box = event.target.querySelector("[data-die]");
  if (!box) return;
  sent.add(box);
  box.focus();
  setTimeout(moveOn);
});

document.addEventListener("command", ({ detail }) => {
  const box = detail.source.querySelector("[data-die]");
  if (!box || !detail.refusal) return;
  sent.delete(box);
  typedAhead = [];
  box.setAttribute("aria-invalid", "true");
  box.focus();
  box.select();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isDigit = /^\d$/.test(event.key);
  if (sent.has(event.target)) {
    if (isDigit || (event.key === "Enter" && typedAhead.length)) typedAhead.push(event.key);
    if (isDigit || event.key === "Enter") event.preventDefault();
  } else if (event.key === "Enter" && event.repeat) {
    event.preventDefault();
  } else if (isDigit && !event.target.closest("input, select, textarea, dialog")) {
    nextBox()?.focus();
  }
});

document.addEventListener("htmx:after:swap", moveOn);
moveOn();
