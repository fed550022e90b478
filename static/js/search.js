// Narrows a long list to the names that match what is typed, and keeps it so through redraws.

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

// The text may lie anywhere in the name, or its words may begin the name's words in any order.
const matches = (name, words) => name.includes(words.join(" ")) || words.every((word) => ` ${name}`.includes(` ${word}`));

function narrow(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const rows = [...document.getElementById(box.dataset.searches).querySelectorAll("[data-name]")];
  const found = new Set(rows.filter((row) => matches(plain(row.dataset.name), words)));
  for (const row of rows) row.toggleAttribute("data-unmatched", !found.has(row));
  // A button for the whole list must not act on rows that the search hides.
  for (const button of document.querySelectorAll(`[data-for-all="${box.dataset.searches}"]`)) button.disabled = words.length > 0;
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
