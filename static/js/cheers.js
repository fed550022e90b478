// Sends a cheer up the socket, and throws roses for those that the server has counted.

// The server takes one message a second from a screen, with up to four cheers in it.
const PAUSE_MS = 1_000;
const CHEERS_A_SHOUT = 4;
const MOST_AT_ONCE = 6;
const MOST_ALOFT = 40;
const HUSH_MS = 4_000;

const sky = document.getElementById("cheers");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const tallies = new Map();
let connection;
let unsent = [];
let pause;

const between = (low, high) => low + Math.random() * (high - low);

function throwRoses(from, count) {
  const box = from.getBoundingClientRect();
  const room = still.matches ? 0 : Math.min(count, MOST_AT_ONCE, MOST_ALOFT - sky.children.length);
  for (let n = 0; n < room; n++) {
    const rose = sky.querySelector("template").content.firstElementChild.cloneNode(true);
    rose.style.left = `${box.left + between(0.1, 0.9) * box.width}px`;
    rose.style.top = `${box.top + box.height / 2}px`;
    sky.append(rose);
    const end = `translate(${between(-6, 6)}em, ${-between(5, 11)}em) rotate(${between(-200, 200)}deg)`;
    rose.animate(
      [{ transform: "scale(0.3)", opacity: 0 }, { opacity: 1, offset: 0.1 }, { opacity: 1, offset: 0.7 }, { transform: end, opacity: 0 }],
      { duration: between(1_400, 2_200), delay: n * 60, easing: "ease-out", fill: "backwards" },
    ).finished.finally(() => rose.remove());
  }
}

// The count runs on for as long as the cheering does.
function hear(knight, count) {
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
  }, HUSH_MS);
  throwRoses(place, count);
}

document.addEventListener("htmx:ws:before:connection", (event) => (connection = event.detail.connection));
document.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  if (!detail.message.data.startsWith('{"cheers"')) return;
  for (const [knight, count] of Object.entries(JSON.parse(detail.message.data).cheers)) hear(knight, count);
});

function shout() {
  pause = unsent.length && setTimeout(shout, PAUSE_MS);
  if (pause && connection.socket?.readyState === WebSocket.OPEN) connection.socket.send(unsent.join(" "));
  unsent = [];
}

// On the window, so that it comes before the guard against double clicks: here each tap counts.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-cheer]");
    if (!button || connection?.socket?.readyState !== WebSocket.OPEN) return;
    throwRoses(button, 1);
    if (unsent.length < CHEERS_A_SHOUT) unsent.push(button.dataset.cheer);
    if (!pause) shout();
  },
  { capture: true },
);
