// Shows what the host draws, and tells it what fingers do. It knows no rules.

import { label, learn } from "./layout.js";
import { watchGamepads } from "./gamepads.js";

const socket = new WebSocket(`ws://${location.host}${document.body.dataset.live}`);
const sound = document.body.dataset.page === "screen" ? import("./sound.js") : null;
let keys = [];
let tabbing = false;
let reported = 0;
let heard = performance.now();

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function find(name, value) {
  return value && document.querySelector(`[data-${name}="${CSS.escape(value)}"]`);
}

// Redrawing must cost nobody their focus, their place in a list or what they are typing.
function replace(regions) {
  const old = document.activeElement;
  const scrolled = document.querySelector(".scrolls")?.scrollTop;
  const unfolded = [...document.querySelectorAll("details[id][open]")];
  for (const [id, html] of Object.entries(regions)) document.getElementById(id).innerHTML = html;
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  document.querySelector(".scrolls")?.scrollTo(0, scrolled);
  if (old.isConnected) return;
  const field = find("field", old.dataset.field);
  if (field) Object.assign(field, { value: old.value }).setSelectionRange(old.selectionStart, old.selectionEnd);
  const link = old.href && [...document.links].find(({ href }) => href === old.href);
  // In a menu, which has arrows to steer it, the keyboard goes on from the new page's frame or main button.
  const onward = tabbing && keys.includes("ArrowUp") && [".cursor", ".go", ".game", "button"].map((first) => document.querySelector(`#panel ${first}`)).find(Boolean);
  (field || find("send", old.dataset.send) || link || onward || null)?.focus();
}

function dropFocus() {
  tabbing = false;
  document.activeElement.blur();
}

function draw(message) {
  const { phase, deal } = message;
  if (message.language && message.language !== document.documentElement.lang) return location.reload();
  keys = message.keys;
  replace(message.regions);
  label();
  Object.assign(document.body.dataset, { phase, deal });
  if (phase === "open" && deal !== reported) {
    reported = deal;
    requestAnimationFrame(() => send({ do: "painted", deal, at: performance.now() }));
  }
}

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  heard = performance.now();
  if (message.ping) send({ do: "pong", at: performance.now() });
  else if (message.tunes) sound?.then(({ play }) => play(message));
  else draw(message);
};

// A host that comes back may have another deck, so the whole page is loaded again.
socket.onclose = ({ code }) => {
  document.body.dataset.phase = "offline";
  document.body.classList.add("offline");
  // Another tab has taken this phone's seat. Coming back unasked would throw that one out.
  if (code === 4000) return addEventListener("pointerdown", () => location.reload());
  setInterval(() => fetch("/", { method: "HEAD" }).then(({ ok }) => ok && location.reload(), () => {}), 1000);
};

// A socket that lost its network can look open for minutes. The host pings twice a second.
if (["phone", "referee"].includes(document.body.dataset.page)) {
  setInterval(() => {
    if (performance.now() - heard < 5000 || !socket.onclose || socket.readyState === WebSocket.CLOSED) return;
    socket.onclose({});
    socket.onclose = null;
  }, 1000);
}

addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  if (event.key === "Enter" && event.target.matches("[data-number]")) return event.target.blur();
  if (event.target.matches("input, textarea, select")) return;
  if (tabbing && event.key === "Enter" && event.target.matches("button, a, summary")) return;
  if (!keys.includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.code.startsWith("Arrow")) dropFocus();
  if (!event.repeat) send({ do: "key", code: event.code, at: event.timeStamp });
  learn(event);
});

addEventListener("pointerdown", (event) => {
  tabbing = false;
  if (event.button !== 0) return;
  const at = event.timeStamp;
  const symbol = event.target.closest("[data-symbol]")?.dataset.symbol;
  const on = event.target.closest("[data-spot], [data-plate]")?.dataset;
  const button = event.target.closest("[data-button]")?.dataset.button;
  if (button) send({ do: "button", button: Number(button), at });
  else if (symbol) send({ do: "tap", spot: Number(on.spot), card: Number(on.card), symbol, at });
  else if (on?.plate) send({ do: "plate", seat: Number(on.plate), at });
});

addEventListener("click", (event) => {
  const button = event.target.closest("[data-send]");
  if (button) send(JSON.parse(button.dataset.send));
  if (event.target.matches("[data-number]")) event.target.select();
});

addEventListener("change", ({ target }) => {
  if (target.dataset.field) send({ do: "write", key: target.dataset.field, text: target.value });
  // A number shows only what the host has taken.
  if (target.matches("[data-number]")) target.value = target.defaultValue;
});

if (document.body.dataset.page === "screen") watchGamepads(send);
