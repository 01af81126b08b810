// The chosen norm: its row, its places in the text, and the statute's wording.

import { wordingOf } from "../wording.js";
import { chainNorms, form, fragment } from "./saving.js";
import { isRecordOpen } from "./views.js";

const dock = document.querySelector(".dock");
const scroller = document.querySelector(".reading .scroll");
const paragraphs = [...document.querySelectorAll(".legal > *")];
let current = null;

export const chosen = () => current;

export function choose(row) {
  const isSameNorm = row?.dataset.norm === current?.dataset.norm;
  current?.removeAttribute("aria-current");
  current = row;
  dock.hidden = !row;
  if (!row) return CSS.highlights?.clear();
  row.setAttribute("aria-current", "true");
  row.scrollIntoView({ block: "nearest" });
  if (!isSameNorm) showEvidence(row.dataset.norm);
}

export function chooseAmong(selector, steps) {
  const rows = [...form.querySelectorAll(selector)];
  const index = rows.includes(current) ? rows.indexOf(current) + steps : Math.min(steps, 0);
  if (rows.length) choose(rows.at(index % rows.length));
}

async function showEvidence(norm) {
  const [evidence, wording] = await Promise.all([fragment(form.dataset.evidence, { norm }), wordingOf(norm)]);
  if (current?.dataset.norm !== norm) return;
  document.getElementById("evidence").innerHTML = evidence;
  document.getElementById("wording").innerHTML = wording;
  dock.scrollTop = 0;
  CSS.highlights?.clear();
  stepPlace(1);
}

export function stepPlace(steps) {
  const places = [...dock.querySelectorAll("[data-start]")];
  const index = places.findIndex((place) => place.hasAttribute("aria-current")) + steps;
  if (places.length && !dock.hidden) showPlace(places.at(index % places.length));
}

function showPlace(place) {
  dock.querySelector("[aria-current]")?.removeAttribute("aria-current");
  place.setAttribute("aria-current", "true");
  highlight(Number(place.dataset.start), Number(place.dataset.end));
}

export function highlight(start, end) {
  const range = new Range();
  range.setStart(...position(start));
  range.setEnd(...position(end));
  CSS.highlights?.set("evidence", new Highlight(range));
  scroller.scrollBy({ top: distanceTo(range) - scroller.clientHeight / 4 });
}

/** Scroll to the next or the previous of Leitsatz, Tenor, Tatbestand and Gründe. */
export function stepSection(steps) {
  const starts = document.querySelector(".legal").dataset.sections.split(" ");
  const openings = starts.map((start) => document.getElementById(`at-${start}`)).filter(Boolean);
  const covered = scroller.querySelector("h1").offsetHeight + 12; // the decision's name stays on top
  const ahead = openings.map((opening) => distanceTo(opening) - covered).filter((distance) => distance * steps > 2);
  scroller.scrollBy({ top: ahead.at(Math.min(steps, 0)) ?? 0 });
}

const distanceTo = (part) => part.getBoundingClientRect().top - scroller.getBoundingClientRect().top;

/** The text node, and the place in it, of an offset into the document's text. */
function position(offset) {
  const startOf = (paragraph) => Number(paragraph.id.slice("at-".length));
  const paragraph = paragraphs.findLast((p) => startOf(p) <= offset) ?? paragraphs[0];
  const nodes = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  let rest = offset - startOf(paragraph);
  for (let node; (node = nodes.nextNode()); rest -= node.length) if (rest <= node.length) return [node, rest];
  return [paragraph, paragraph.childNodes.length];
}

function markTaken() {
  const norms = chainNorms();
  for (const element of document.querySelectorAll("[data-add], .citation")) {
    const offered = (element.dataset.add ?? element.dataset.norms).split("\n");
    element.classList.toggle("taken", offered.some((norm) => norms.includes(norm)));
  }
}

// After a change the choice rests on the norm that is new, or the same, or the one in its place.
form.addEventListener("saved", ({ detail: { before } }) => {
  markTaken();
  if (current?.isConnected || isRecordOpen()) return;
  const rows = [...form.querySelectorAll("#chain [data-norm]")];
  const fresh = rows.find((row) => !before.includes(row.dataset.norm));
  const same = rows.find((row) => row.dataset.norm === current?.dataset.norm);
  const successor = current && (rows[before.indexOf(current.dataset.norm)] ?? rows.at(-1));
  choose(fresh ?? same ?? successor ?? null);
});

form.addEventListener("switched", () => choose(null));
dock.addEventListener("click", ({ target }) => target.dataset.start && showPlace(target));
document.addEventListener("htmx:afterSwap", markTaken);
markTaken();
