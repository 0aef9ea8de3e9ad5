// Plays a question's clip for as long as the host says so. A clip that is drawn anew keeps its place.

const region = document.getElementById("media");

function follow() {
  const clip = region.querySelector("[data-take]");
  const wish = document.querySelector("[data-clip]")?.dataset.clip;
  if (!clip) return;
  const place = `clip ${clip.dataset.take}`;
  if (wish === "rewound") sessionStorage.removeItem(place);
  if (wish === "rewound" || !clip.ontimeupdate) clip.currentTime = Number(sessionStorage.getItem(place));
  clip.ontimeupdate = () => clip.readyState && sessionStorage.setItem(place, clip.currentTime);
  clip.onerror = () => region.querySelector(".unplayable")?.removeAttribute("hidden");
  if (wish !== "playing") clip.pause();
  // Browsers play no sound until somebody has clicked or typed.
  else if (!clip.ended) clip.play().catch(({ name }) => name === "NotAllowedError" && document.body.classList.add("hushed"));
}

for (const id of ["media", "status"]) new MutationObserver(follow).observe(document.getElementById(id), { childList: true });
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, follow);
follow();
