// Keeps the experiment in the page's address, so that a reload or a bookmark brings it back.

const form = document.getElementById("experiment");

form.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});
