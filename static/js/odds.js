// Keeps the odds form's values in the URL, so that a reload or a bookmark restores them.

const form = document.getElementById("experiment");

form.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});
