// What is typed stays in its field through any redraw, and is sent when the field is left.
// A field that is `collected`, as a quiz's answer is, is also sent when it is taken away.

import { FRESH_MS } from "./aim.js";

let left = -Infinity;
let carrying = false;

export function keepingFields(redraw, write) {
  const focused = document.activeElement;
  const fields = [...document.querySelectorAll("[data-typed], [data-field]:focus")];
  carrying = true;
  redraw();
  for (const old of fields.filter(({ isConnected }) => !isConnected)) {
    const field = document.querySelector(`[data-field="${CSS.escape(old.dataset.field)}"]`);
    if (field && old.dataset.typed) Object.assign(field, { value: old.value }).dataset.typed = true;
    if (!field && old.matches("[data-collected][data-typed]") && old.value.trim()) write(old.dataset.field, old.value);
    if (old === focused) field?.focus();
    field?.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
  carrying = false;
}

// The second half of a double Enter or Esc is not meant for the menu.
export function justLeft({ key, timeStamp }) {
  return ["Enter", "Escape"].includes(key) && timeStamp < left + FRESH_MS;
}

export function watchFields(write) {
  function finish(field, wanted) {
    if (!field.dataset.typed) return;
    delete field.dataset.typed;
    if (wanted) write(field.dataset.field, field.value);
    // A number shows only what the host has taken.
    if (!wanted || field.matches("[data-number]")) field.value = field.defaultValue;
  }

  addEventListener("input", ({ target }) => target.dataset.field && (target.dataset.typed = true));
  addEventListener("click", ({ target }) => target.matches("[data-number]") && target.select());
  // On some phones a tap on a button leaves the field focused.
  addEventListener("click", ({ target }) => target.matches("[data-finish]") && target.previousElementSibling.blur());
  addEventListener("focusout", ({ target }) => {
    if (!carrying && target.matches?.("[data-field]:not([data-confirmed])")) finish(target, true);
  });
  addEventListener("keydown", ({ target, key, isComposing, timeStamp }) => {
    if (!target.dataset.field || isComposing || !["Enter", "Escape"].includes(key)) return;
    left = timeStamp;
    finish(target, key === "Enter");
    target.blur();
  });
}
