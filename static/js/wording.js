// Shows a statute's wording while the pointer or the keyboard rests on a citation.

import { isShortcut } from "./page.js";

const card = document.querySelector(".wording");
const keysHint = card.firstElementChild;
const fetched = new Map();
let timer;

/** The wording of norms, one a line, as HTML from the server: as near to the decision's date as is stored. */
export async function wordingOf(norms) {
  if (!fetched.has(norms)) {
    const query = new URLSearchParams(norms.split("\n").slice(0, 6).map((norm) => ["norm", norm]));
    query.set("date", card.dataset.date);
    const response = await fetch(`${card.dataset.url}?${query}`, { headers: { "HX-Request": "true" } });
    if (!response.ok) return "";
    fetched.set(norms, await response.text());
  }
  return fetched.get(norms);
}

async function show(citation) {
  card.innerHTML = await wordingOf(citation.dataset.norms);
  const isFocused = citation.matches(":focus-visible");
  if (isFocused) card.prepend(keysHint);
  card.hidden = !card.textContent.trim() || !(isFocused || citation.matches(":hover"));
  const { left, top, bottom } = citation.getBoundingClientRect();
  const fitsBelow = bottom + card.offsetHeight < innerHeight;
  card.style.left = `${Math.max(8, Math.min(left, innerWidth - card.offsetWidth - 24))}px`;
  card.style.top = `${fitsBelow ? bottom + 4 : Math.max(8, top - card.offsetHeight - 4)}px`;
}

document.addEventListener("pointerover", ({ target }) => {
  clearTimeout(timer);
  if (card.contains(target)) return;
  const citation = target.closest(".citation");
  timer = setTimeout(() => (citation ? show(citation) : (card.hidden = true)), 300);
});

// All citations share one stop of the Tab key, as a decision may have hundreds. The arrow keys go on from there.
const citations = [...document.querySelectorAll(".citation")];
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };
const SCROLLS = { ArrowDown: 60, ArrowUp: -60 }; // pixels
let tabStop = citations[0];
for (const citation of citations) citation.tabIndex = citation === tabStop ? 0 : -1;

document.addEventListener("focusin", ({ target }) => {
  card.hidden = true;
  if (!target.matches(".citation")) return;
  tabStop.tabIndex = -1;
  tabStop.removeAttribute("aria-describedby");
  tabStop = target;
  target.tabIndex = 0;
  target.setAttribute("aria-describedby", card.id);
  if (target.matches(":focus-visible")) show(target);
});

function isInSight(citation) {
  const [{ x, y, height }] = citation.getClientRects();
  return citation.contains(document.elementFromPoint(x + 1, y + height / 2));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const index = citations.indexOf(target);
  const isLong = !card.hidden && card.scrollHeight > card.clientHeight;
  if (!isShortcut(event) || event.shiftKey) return;
  if (key in SCROLLS && index >= 0 && isLong) card.scrollBy({ top: SCROLLS[key] });
  else if (key === "Enter" && index >= 0) target.click();
  else if (key in STEPS && index >= 0) citations[index + STEPS[key]]?.focus();
  else if (key in STEPS && citations.length) (citations.find(isInSight) ?? tabStop).focus();
  else return void (card.hidden = true);
  event.preventDefault();
});
