// The arrow keys step through a replay.
addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (rel && !event.altKey && !event.metaKey) document.querySelector(`a[rel=${rel}]`)?.click();
});
