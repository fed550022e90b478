// Redraws the rule editor a moment after each edit, moves the focus, and keeps an unsaved draft
// through a reload.

const PAUSE_MS = 250;
const NO_ANSWER = "The server did not answer. What you typed is still here.";
const FOCUS = { name: ".part-form input", fault: "[aria-invalid], .faulty > .words, .clauses > .fault + .add" };

const form = document.getElementById("editor");
const toast = document.getElementById("refusal");
const kept = `draft of ${location.pathname}`;
const draft = () => document.getElementById("draft");
let timer;
let pressed = null;

Object.assign(htmx.config, {
  history: false,
  noSwap: [204, 304, "4xx", "5xx"],
  morphIgnore: ["data-htmx-powered", "open"],
});

form.addEventListener("input", () => {
  // An answer that is on its way knows nothing of this edit, and would overwrite it.
  htmx.trigger(form, "htmx:abort");
  clearTimeout(timer);
  pressed = null;
  timer = setTimeout(() => htmx.trigger(form, "edited"), PAUSE_MS);
});

form.addEventListener("submit", (event) => {
  clearTimeout(timer);
  pressed = event.submitter;
});

function moveFocus() {
  const wanted = FOCUS[draft().dataset.focus];
  const opened = form.querySelector(".clause.open");
  const target = wanted && form.querySelector(wanted);
  if (target) {
    target.closest("details")?.setAttribute("open", "");
    target.focus();
    target.select?.();
    target.scrollIntoView({ block: "center" });
  } else if (!pressed.isConnected) {
    const [, path] = pressed.value.split(":");
    (opened?.querySelector(".words") ?? document.getElementById(`words-${path}`))?.focus();
  }
  if (pressed.closest("#trial")) document.getElementById("bench").scrollTop = 0;
  else if (!target && pressed.matches(".words")) opened?.querySelector(".part-form").scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement !== form || ctx.request.signal?.aborted) return;
  const status = ctx.response?.status;
  toast.textContent = status < 400 ? "" : status < 500 ? ctx.text : NO_ANSWER;
  if (status === 422) sessionStorage.removeItem(kept);
  if (!(status < 400)) return;
  const isSaved = ctx.response.headers.has("HX-Redirect");
  if (!isSaved && "changed" in draft().dataset) sessionStorage.setItem(kept, draft().value);
  else sessionStorage.removeItem(kept);
  if (isSaved) return;
  htmx.trigger(document.getElementById("rule-odds"), "redrawn");
  if (!pressed) return;
  // A button may have moved rows about, and a box that was typed in would keep its old text.
  form.reset();
  moveFocus();
});

history.replaceState(null, "", location.pathname);

if (sessionStorage.getItem(kept)) {
  htmx.process(form);
  const button = document.getElementById("redraw");
  button.value = `resume:${sessionStorage.getItem(kept)}`;
  form.requestSubmit(button);
}
