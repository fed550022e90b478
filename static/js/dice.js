// Lets the DM type real dice with no mouse: focus moves to the next box, and fast typing is not lost.

// An Enter this soon after the last is key bounce, not a request that the app roll the next die.
const BOUNCE_MS = 350;
// When a phone rolls the die that the DM is typing, the DM's remaining keys are dropped for this long.
const STRAY_MS = 2_000;

const sent = new WeakSet();
let typedAhead = [];
let typingIn = null;
let leftByDialog = null;
let lastEnter = 0;
let strayUntil = 0;

const nextBox = () => [...document.querySelectorAll("[data-die]")].find((box) => !sent.has(box));

function typeInto(box, keys) {
  leftByDialog = null;
  box.focus();
  while (keys.length) {
    const key = keys.shift();
    if (key === "Enter") return box.form.requestSubmit();
    box.value += key;
  }
}

function focusNextBox() {
  if (typingIn && !typingIn.isConnected) {
    if (typingIn.value && !sent.has(typingIn)) strayUntil = Date.now() + STRAY_MS;
    typingIn = null;
  }
  // Never take the cursor from anywhere that the DM has put it.
  const focused = document.activeElement;
  const box = nextBox();
  const isFree = focused === document.body || focused === leftByDialog || sent.has(focused);
  if (box && isFree) typeInto(box, typedAhead);
  else if (!sent.has(focused)) typedAhead = [];
}

document.addEventListener("input", (event) => {
  if (event.target.matches("[data-die]")) typingIn = event.target;
});

document.addEventListener("submit", (event) => {
  const box = event.target.querySelector("[data-die]");
  if (!box) return;
  sent.add(box);
  box.focus();
  setTimeout(focusNextBox);
});

document.addEventListener("command", ({ detail }) => {
  leftByDialog = detail.source.closest("dialog:not([open])") && document.activeElement;
  if (leftByDialog) focusNextBox();
  const box = detail.source.querySelector("[data-die]");
  if (!box || !detail.refusal) return;
  sent.delete(box);
  typedAhead = [];
  box.setAttribute("aria-invalid", "true");
  box.focus();
  box.select();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Several dice in one box have spaces or commas between them.
  const isDigit = /^\d$/.test(key) || (/^[ ,]$/.test(key) && target.matches("[data-die]"));
  if (event.ctrlKey || event.metaKey || event.altKey || !(isDigit || key === "Enter")) return;
  if (!target.matches("[data-die]")) {
    if (isDigit && !target.closest("input, select, textarea, dialog")) nextBox()?.focus();
    return;
  }
  const now = Date.now();
  const isBounce = !isDigit && !target.value && (event.repeat || now - lastEnter < BOUNCE_MS);
  if (!isDigit) lastEnter = now;
  if (now < strayUntil) {
    if (!isDigit) strayUntil = 0;
  } else if (sent.has(target)) {
    if (isDigit || /\d/.test(typedAhead.at(-1) ?? "")) typedAhead.push(key);
  } else if (!isBounce) {
    return;
  }
  event.preventDefault();
});

document.addEventListener("focus:released", focusNextBox);

// An observer runs before the next key can, so none falls between one box and the next.
new MutationObserver(focusNextBox).observe(document.getElementById("panel"), { childList: true, subtree: true });
focusNextBox();
