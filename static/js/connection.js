// Keeps the socket alive. htmx reconnects after a close; this also notices a server gone silent.

// The server speaks every four seconds, if only to say that nothing is new.
const SILENCE_MS = 10_000;

Object.assign(htmx.config, {
  history: false,
  defaultTimeout: 15_000,
  // A refusal is shown by commands.js, and must not replace the form that caused it.
  noSwap: [204, 304, "4xx", "5xx"],
  // These belong to the browser, so a redraw leaves them as they are.
  morphIgnore: ["data-htmx-powered", "open", "aria-invalid", "data-turned"],
  ws: {
    reconnectCodes: [1000, 1001, 1002, 1005, 1006, 1011, 1012, 1013, 1014],
    reconnectMaxDelay: 2_000,
    pauseOnBackground: false,
  },
});

let connection;
let lastHeard = Date.now();

function setOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

function watch() {
  const socket = connection?.socket;
  if (!socket || socket.readyState === WebSocket.CLOSED) return;
  if (Date.now() - lastHeard < SILENCE_MS) return;
  // A real close would wait for an answer from the very server that is silent.
  socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}

document.addEventListener("htmx:ws:before:connection", (event) => {
  connection = event.detail.connection;
  lastHeard = Date.now();
});
document.addEventListener("htmx:ws:before:message:incoming", () => {
  lastHeard = Date.now();
  setOffline(false);
});
document.addEventListener("htmx:ws:close", () => setOffline(true));
document.addEventListener("visibilitychange", watch);
setInterval(watch, 1_000);
