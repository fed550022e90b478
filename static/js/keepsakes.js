// Handles a sheet's print button, and submits the join card's form automatically.

document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector("form[data-at-once]")?.requestSubmit();
