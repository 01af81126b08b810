// The chosen entry of the record, its places in the text, and the changes that take one key.

import { toast } from "../page.js";
import { highlight } from "./choosing.js";
import { change, form, inTurn } from "./saving.js";
import { hasRecord, isRecordOpen, showView } from "./views.js";

const PAGE = 0.8; // of the panel's height, so that no row is skipped
const view = document.getElementById("record-view");
const rows = (within = form) => [...within.querySelectorAll("#fields li")];
export const sectionOf = (field) => form.querySelector(`#fields section[data-field="${CSS.escape(field)}"]`);
let current = null; // its field, its value, and its place among the field's rows
let place = 0;

export const chosenRow = () => form.querySelector("#fields li[aria-current]");

/** What names the row to the server. An empty field's row, and an offer, have no value in the field. */
export function entryOf(row) {
  const { field } = row.closest("section").dataset;
  return row.matches(".offer") || !row.dataset.value ? { field } : { field, value: row.dataset.value };
}

export function choose(row) {
  const isSame = row && row.dataset.value === current?.value;
  chosenRow()?.removeAttribute("aria-current");
  const section = row?.closest("section");
  current = row && { field: section.dataset.field, value: row.dataset.value, index: rows(section).indexOf(row) };
  row?.setAttribute("aria-current", "true");
  row?.scrollIntoView({ block: "nearest" });
  if (isSame) return;
  CSS.highlights?.clear();
  place = 0;
  stepPlace(0);
}

export function step(steps) {
  const all = rows();
  const index = chosenRow() ? all.indexOf(chosenRow()) + steps : Math.min(steps, 0);
  choose(all.at(index % all.length));
}

export function stepPlace(steps) {
  const places = chosenRow()?.dataset.places?.match(/\d+-\d+/g);
  if (!places) return;
  place = (place + steps) % places.length;
  highlight(...places.at(place).split("-").map(Number));
}

export function goToField(digit) {
  const section = form.querySelector(`#fields [data-digit="${digit}"]`);
  if (section) choose(rows(section)[0]);
}

export function turnPage(pages) {
  const scroller = view.scrollHeight > view.clientHeight ? view : document.scrollingElement;
  scroller.scrollBy({ top: pages * PAGE * scroller.clientHeight });
}

function changeChosen(action) {
  const row = chosenRow();
  return row && entryOf(row).value && change({ action, ...entryOf(row) });
}

export const remove = () => changeChosen("field-remove");
export const move = (direction) => changeChosen(`field-${direction}`);
export const toggle = () => (chosenRow()?.matches(".offer") ? take(chosenRow()) : remove());

function take(offer) {
  const { field } = entryOf(offer);
  return change({ action: field === "headnote" ? "field-take" : "field-enter", field, typed: offer.dataset.value });
}

const askForPassage = () => toast(document.getElementById("fields").dataset.noPassage);

/** The selected text, or else the highlighted sentence, becomes a headnote. */
export function takePassage() {
  if (!form.dataset.editor) return;
  const selection = getSelection();
  const isInText = [selection.anchorNode, selection.focusNode].every((node) => document.querySelector(".legal").contains(node));
  const selected = isInText ? String(selection).trim() : "";
  const highlighted = () => String([...(CSS.highlights?.get("evidence") ?? [])][0] ?? "");
  const shown = isRecordOpen() ? "" : highlighted(); // the switch clears it
  if (!selected && !shown && !isRecordOpen()) return askForPassage();
  selection.removeAllRanges();
  showView("record");
  inTurn(() => {
    const typed = selected || shown || (current?.field === "headnote" && highlighted());
    return typed ? change({ action: "field-take", field: "headnote", typed }) : askForPassage();
  });
}

const valuesIn = (section) => rows(section).filter((row) => entryOf(row).value);
const names = () => new Set(valuesIn(form).map((row) => JSON.stringify(entryOf(row))));
let known = names();

// After a change the choice rests on the entry that is new, or else on the one in the same place.
function chooseAfter({ action, field }) {
  const before = known;
  known = names();
  const section = isRecordOpen() && sectionOf(field ?? current?.field ?? "");
  if (!section) return;
  const fresh = valuesIn(section).find((row) => !before.has(JSON.stringify(entryOf(row))));
  const same = action !== "field-remove" && rows(section).find((row) => row.dataset.value === current?.value);
  choose(fresh || same || rows(section)[current?.index ?? 0] || rows(section).at(-1));
}

if (hasRecord) {
  form.addEventListener("saved", ({ detail: { values } }) => values.action === "note" || chooseAfter(values));
  form.addEventListener("switched", () => choose(null));
  view.addEventListener("click", ({ target }) => {
    const row = target.closest("button.value")?.closest("li");
    if (!row) return;
    choose(row);
    if (row.matches(".offer") && form.dataset.editor) inTurn(() => take(row));
  });
}
