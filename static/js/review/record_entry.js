// The box that adds or rewrites an entry of the record. What stands in it stays until it is saved or cancelled.

import { toast } from "../page.js";
import { chosenRow, entryOf, sectionOf, takePassage } from "./record.js";
import { change, form, fragment, inTurn, kept, leaveField } from "./saving.js";
import { isRecordOpen, showView } from "./views.js";

const box = document.getElementById("field-entry");
const typed = document.getElementById("field-typed");
const list = document.getElementById("field-choices");
const unsaved = kept("field");
const SINGLE = ["title"]; // adding to it means rewriting it
let entry = null; // its `field` and `value` are known only after the keys before it have had their turn

const isHalfEntered = () => entry && typed.value.trim() !== "" && typed.value !== entry.value;
const active = () => list.querySelector("[aria-selected=true]");

function show(next, text = "") {
  [entry, typed.value, box.hidden] = [next, text, !next];
  document.getElementById("field-label").textContent = sectionOf(next?.field ?? "")?.dataset.label ?? "";
  fill("");
  remember();
}

const remember = () => (isHalfEntered() && entry.field ? unsaved.set([entry, typed.value]) : unsaved.clear());

function askToFinish() {
  showView("record");
  typed.focus();
  toast(box.dataset.halfEntered);
}

/** The box takes the keys at once, as the letters that follow belong in it. */
export function startEntry({ isEdit = false, text = "" } = {}) {
  if (isHalfEntered()) return askToFinish();
  const own = {};
  show(own, text);
  typed.focus();
  const settle = () => {
    const row = chosenRow() ?? form.querySelector("#fields li");
    const { field, value } = entryOf(row);
    const start = isEdit ? (row.dataset.value ?? "") : "";
    Object.assign(own, { field, value: isEdit || SINGLE.includes(field) ? value : undefined });
    if (entry !== own) return (own.start = start); // it was saved before its turn
    show(own, start + typed.value);
    offer();
  };
  inTurn(settle, settle);
}

/** Whether there was something to cancel. */
export function cancelEntry() {
  if (!entry) return false;
  show(null);
  leaveField();
  return true;
}

function submit(option = active()) {
  const [own, rest] = [entry, option?.dataset.value ?? typed.value];
  const text = () => (own.start ?? "") + rest;
  const giveBack = () => {
    const { field, value } = own;
    if (!isHalfEntered()) show({ field, value }, text());
    else typed.value = `${text()}\n${typed.value}`;
  };
  const save = async () => {
    const values = { action: "field-enter", field: own.field, value: own.value ?? "", typed: text() };
    if (text().trim() && !(await change(values, { isKeptElsewhere: true }))) giveBack();
  };
  cancelEntry();
  inTurn(save, giveBack);
}

async function offer() {
  const [own, text] = [entry, typed.value];
  if (!["fields_of_law", "keywords"].includes(own?.field)) return;
  const html = await fragment(box.dataset.choices, { field: own.field, typed: text });
  if (entry === own && typed.value === text && document.activeElement === typed) fill(html);
}

function fill(html) {
  list.innerHTML = html;
  list.hidden = !list.children.length;
}

function activate(option) {
  active()?.removeAttribute("aria-selected");
  option?.setAttribute("aria-selected", "true");
  option?.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  const { key } = event;
  if (key === "Escape" && !isHalfEntered()) return cancelEntry();
  if (key === "Enter" && !event.shiftKey && !event.isComposing) submit();
  else if (key === "ArrowDown" && !list.hidden) activate(active()?.nextElementSibling ?? list.firstElementChild);
  else if (key === "ArrowUp" && !list.hidden) activate(active()?.previousElementSibling ?? list.lastElementChild);
  else return;
  event.preventDefault();
}

function onPaste(event) {
  const text = event.clipboardData.getData("text").trim();
  if (!text || !isRecordOpen() || event.target.closest("input, textarea")) return;
  event.preventDefault();
  startEntry({ text });
}

if (box) {
  const [left, text] = unsaved.get() ?? [];
  if (left && sectionOf(left.field)) show(left, text);
  typed.addEventListener("keydown", onKey);
  typed.addEventListener("blur", () => fill(""));
  typed.addEventListener("input", () => {
    activate(null);
    remember();
    offer();
  });
  document.addEventListener("paste", onPaste);
  const tools = document.getElementById("field-tools");
  // The box keeps the focus, and the text its selection.
  for (const part of [box, tools]) part.addEventListener("mousedown", (event) => event.target === typed || event.preventDefault());
  box.addEventListener("click", ({ target }) => {
    const [option, button] = [target.closest("[role=option]"), target.closest("button")];
    if (option || button?.value === "enter") submit(option ?? active());
    if (button?.value === "cancel") cancelEntry();
  });
  const TOOLS = { add: () => startEntry(), edit: () => startEntry({ isEdit: true }), take: takePassage };
  tools.addEventListener("click", ({ target }) => TOOLS[target.closest("button")?.value]?.());
  form.addEventListener("concluding", (event) => {
    if (!isHalfEntered()) return;
    event.preventDefault();
    askToFinish();
  });
}
