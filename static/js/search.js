// Narrows a long list to the names that hold every typed word, and keeps it so through redraws.

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function narrow(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const rows = [...document.getElementById(box.dataset.searches).querySelectorAll("[data-name]")];
  const found = new Set(rows.filter((row) => words.every((word) => plain(row.dataset.name).includes(word))));
  for (const row of rows) row.toggleAttribute("data-unmatched", !found.has(row));
  const count = found.size ? `${found.size} of ${rows.length}` : "No name matches.";
  const status = box.nextElementSibling;
  const text = words.length ? count : "";
  if (status.textContent !== text) status.textContent = text;
  return words.length ? found : [];
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-searches]")) return;
  for (const row of narrow(target)) row.closest("details")?.setAttribute("open", "");
});
document.addEventListener("htmx:after:swap", () => document.querySelectorAll("[data-searches]").forEach(narrow));
