// The print button of a sheet, and the join card's form, which needs no tap.

document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector("form[data-at-once]")?.requestSubmit();
