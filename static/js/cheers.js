// Sends cheers over the socket, and animates roses for those that the server has counted.

// The server takes one message a second from a screen, with up to four cheers in it.
const PAUSE_MS = 1_000;
const CHEERS_PER_MESSAGE = 4;
const MAX_ROSES_PER_THROW = 6;
const MAX_ROSES = 40;
const TALLY_MS = 4_000;

const layer = document.getElementById("cheers");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const tallies = new Map();
let connection;
let unsent = [];
let sendTimer;

const randomBetween = (low, high) => low + Math.random() * (high - low);

function throwRoses(from, count) {
  const box = from.getBoundingClientRect();
  const roses = reducedMotion.matches ? 0 : Math.min(count, MAX_ROSES_PER_THROW, MAX_ROSES - layer.children.length);
  for (let n = 0; n < roses; n++) {
    const rose = layer.querySelector("template").content.firstElementChild.cloneNode(true);
    rose.style.left = `${box.left + randomBetween(0.1, 0.9) * box.width}px`;
    rose.style.top = `${box.top + box.height / 2}px`;
    layer.append(rose);
    const end = `translate(${randomBetween(-6, 6)}em, ${-randomBetween(5, 11)}em) rotate(${randomBetween(-200, 200)}deg)`;
    rose.animate(
      [{ transform: "scale(0.3)", opacity: 0 }, { opacity: 1, offset: 0.1 }, { opacity: 1, offset: 0.7 }, { transform: end, opacity: 0 }],
      { duration: randomBetween(1_400, 2_200), delay: n * 60, easing: "ease-out", fill: "backwards" },
    ).finished.finally(() => rose.remove());
  }
}

// A knight's count keeps rising until the cheering pauses.
function showCheers(knight, count) {
  const place = document.querySelector(`[data-cheered="${knight}"]`);
  if (!place) return;
  const tally = tallies.get(knight) ?? { count: 0 };
  tallies.set(knight, tally);
  tally.count += count;
  place.textContent = tally.count > 1 ? `Huzzah! × ${tally.count}` : "Huzzah!";
  clearTimeout(tally.timer);
  tally.timer = setTimeout(() => {
    tallies.delete(knight);
    place.textContent = "";
  }, TALLY_MS);
  throwRoses(place, count);
}

document.addEventListener("htmx:ws:before:connection", (event) => (connection = event.detail.connection));
document.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  if (!detail.message.data.startsWith('{"cheers"')) return;
  for (const [knight, count] of Object.entries(JSON.parse(detail.message.data).cheers)) showCheers(knight, count);
});

function sendCheers() {
  sendTimer = unsent.length && setTimeout(sendCheers, PAUSE_MS);
  if (sendTimer && connection.socket?.readyState === WebSocket.OPEN) connection.socket.send(unsent.join(" "));
  unsent = [];
}

// This listens on the window, ahead of the guard against double clicks, because every tap counts.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-cheer]");
    if (!button || connection?.socket?.readyState !== WebSocket.OPEN) return;
    throwRoses(button, 1);
    if (unsent.length < CHEERS_PER_MESSAGE) unsent.push(button.dataset.cheer);
    if (!sendTimer) sendCheers();
  },
  { capture: true },
);
