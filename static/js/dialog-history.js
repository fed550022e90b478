// Gives an open dialog its own entry in the history, so that Back closes it and stays in the game.

const dialog = document.getElementById("dialog");
let isGoingBack = false;

// Otherwise each dialog that closes would scroll the page to where it was when that opened.
history.scrollRestoration = "manual";

function matchHistoryToDialog() {
  if (isGoingBack || dialog.open === Boolean(history.state?.dialog)) return;
  if (dialog.open) {
    history.pushState({ dialog: true }, "");
  } else {
    isGoingBack = true;
    history.back();
  }
}

addEventListener("popstate", () => {
  if (!isGoingBack) dialog.close();
  isGoingBack = false;
  matchHistoryToDialog();
});
new MutationObserver(matchHistoryToDialog).observe(dialog, { attributeFilter: ["open"] });
// A reload keeps the entry, but not the dialog.
matchHistoryToDialog();
