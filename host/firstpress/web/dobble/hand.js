// Taps on a player's own device. Each shows at once, before the host has heard of it.

const TARGETS = "[data-sector], [data-pick], [data-button]";
const SHOWN_MS = 1500;

export function watchHand(send) {
  function touch(target, at) {
    const { sector, button } = target.dataset;
    const card = Number(target.closest("[data-card]")?.dataset.card);
    if (button) send({ do: "button", button: Number(button), at });
    else send({ do: "touch", card, sector: sector ? Number(sector) : null, at });
    target.classList.add("touched");
    setTimeout(() => target.classList.remove("touched"), button ? 150 : SHOWN_MS);
  }

  addEventListener("keydown", (event) => {
    const focused = event.target.matches(":focus-visible") && event.target.closest(TARGETS);
    const buzzer = !event.target.matches("button") && document.querySelector('[data-button="0"]');
    const target = { Enter: focused, " ": focused || buzzer }[event.key];
    if (!target) return;
    event.preventDefault();
    if (!event.repeat) touch(target, event.timeStamp);
  });

  return ({ target, timeStamp }) => target.closest(TARGETS) && touch(target.closest(TARGETS), timeStamp);
}
