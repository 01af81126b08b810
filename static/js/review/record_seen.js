// Notes which fields the editor has had on the screen in full. An approval covers those, and no others.

import { toast } from "../page.js";
import { form } from "./saving.js";
import { isRecordOpen, showView } from "./views.js";

const LEGIBLE = 16; // pixels of a row that must be in sight
const STEPS = [0.02, 0.1, 0.25, 0.5, 0.75, 1]; // shares of a row at which it is measured
const covered = document.getElementById("covered");
const seen = new Set();
let observer;
const sections = () => [...form.querySelectorAll("#fields section")];
const partsOf = (section) => [...section.querySelectorAll("h2, li:not(.offer)")];
const nameOf = (part) => `${part.closest("section").dataset.field} ${part.dataset.value ?? ""}`;
const unseenIn = (section) => partsOf(section).find((part) => !seen.has(nameOf(part)));

function note(entries) {
  for (const { target, intersectionRect, boundingClientRect } of entries) {
    const isLegible = intersectionRect.height >= Math.min(LEGIBLE, boundingClientRect.height);
    if (target.isConnected && boundingClientRect.height && isLegible) seen.add(nameOf(target));
  }
  report();
}

function report() {
  const whole = sections().filter((section) => !unseenIn(section));
  form.seen.value = whole.map((section) => section.dataset.field).join(" ");
  covered.hidden = !whole.length && !isRecordOpen(); // or it would push rows out that had just been counted
  const { all, some } = covered.dataset;
  const total = sections().length;
  covered.textContent = whole.length === total ? all : some.replace("{seen}", whole.length).replace("{all}", total);
}

function watch() {
  report();
  // In a narrow window the buttons lie over the rows.
  const footer = form.querySelector("footer");
  const hidden = getComputedStyle(footer).position === "sticky" ? footer.offsetHeight : 0;
  observer?.disconnect();
  observer = new IntersectionObserver(note, { threshold: STEPS, rootMargin: `0px 0px -${hidden}px 0px` });
  for (const part of sections().flatMap(partsOf)) observer.observe(part);
}

// A change would be lost if it were left out, and must not be approved unread.
function holdUp(event) {
  if (!event.detail.action.startsWith("approve")) return;
  const unseen = sections().filter((section) => "changed" in section.dataset).map(unseenIn).find(Boolean);
  if (!unseen) return;
  event.preventDefault();
  showView("record");
  unseen.scrollIntoView({ block: "start" });
  toast(covered.dataset.lookFirst);
}

if (covered) {
  watch();
  for (const name of ["saved", "switched"]) form.addEventListener(name, watch);
  addEventListener("resize", watch);
  form.addEventListener("concluding", holdUp);
}
