// Steps through deviations by key, and keeps each one level with its place in the text.

import { isShortcut } from "./page.js";
import { guardKeys, isCommand } from "./stray_typing.js";

const entries = () => [...document.querySelectorAll(".entry")];
let current = -1;

function choose(index, { focus = true, scrollText = true } = {}) {
  const entry = entries()[index];
  if (!entry) return;
  current = index;
  for (const element of document.querySelectorAll(".current")) element.classList.remove("current");
  const marked = document.querySelectorAll(`.legal [data-entry="${entry.dataset.entry}"]`);
  for (const element of [entry, ...marked]) element.classList.add("current");
  if (scrollText && marked.length && !isInSight(marked[0])) marked[0].scrollIntoView({ block: "center" });
  if (focus) {
    entry.focus({ preventScroll: true });
    entry.scrollIntoView({ block: "nearest" });
  }
}

function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top > 60 && bottom < innerHeight;
}

const isBound = (key) => "jk".includes(key) || document.querySelector(`[data-does=${key}], [data-key=${key}]`);
if (document.querySelector("[data-does]")) guardKeys(isBound, document.querySelector("[data-stray-typing]").dataset.strayTyping);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.matches(".entry input")) return choose(current);
  if (!isShortcut(event)) return;
  const step = { j: 1, k: -1 }[event.key];
  const control = entries()[current]?.querySelector(`[data-does="${CSS.escape(event.key)}"]`);
  if (step === 1 && current === entries().length - 1) document.querySelector("#next-page")?.click();
  else if (step) choose(current + step);
  else if (control && !event.repeat) control.matches("input") ? control.focus() : isCommand().then((is) => is && control.click());
  else return;
  event.preventDefault();
});

// Scrolling between the press and the release would move a button from under the pointer, and lose the click.
let isPressed = false;
document.addEventListener("pointerdown", () => (isPressed = true), true);
for (const name of ["click", "pointercancel", "keydown"]) document.addEventListener(name, () => (isPressed = false), true);

const indexOf = (element) => entries().indexOf(element.closest(".entry"));

document.addEventListener("focusin", ({ target }) => {
  if (indexOf(target) !== current) choose(indexOf(target), { focus: false, scrollText: !isPressed });
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("a, button, input") && getSelection().isCollapsed) choose(indexOf(target), { focus: false });
});

document.querySelector(".legal")?.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-entry]")?.dataset.entry;
  if (!getSelection().isCollapsed) return;
  choose(entries().findIndex((entry) => entry.dataset.entry === key), { scrollText: false });
});

// A judged entry comes back as a new element. Whoever has moved on meanwhile keeps their place.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === entries()[current]) choose(current, { focus: document.activeElement === document.body || target.contains(document.activeElement) });
});

// A finished check reloads the page, which must not take a half-written note with it.
addEventListener("beforeunload", (event) => {
  if (entries().some((entry) => entry.querySelector("[name=note]")?.value)) event.preventDefault();
});

choose(location.hash === "#first" ? 0 : entries().findIndex((entry) => `#${entry.id}` === location.hash));
