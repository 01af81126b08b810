// The field that adds or rewrites a norm. What stands in it stays until it is entered or cleared.

import { toast } from "../page.js";
import { active, field, firstChoiceFor, isListCurrent, offer } from "./completions.js";
import { chainNorms, change, form, inTurn, kept, leaveField, surprise } from "./saving.js";
import { isRecordOpen, showView } from "./views.js";

const box = document.getElementById("entering");
const unsaved = kept("typed");
let replacing = null; // the norm that is being rewritten
let opening = null; // an edit that has the keys already, but whose norm is known only after the saves before it

const isHalfEntered = () => field.value.trim() !== "" && field.value !== replacing;

function setField(text, norm = null) {
  [field.value, replacing] = [text, norm];
  showState();
}

function showState() {
  box.classList.toggle("replacing", Boolean(replacing));
  box.querySelector("output").value = replacing ?? "";
  field.value ? unsaved.set([field.value, replacing]) : unsaved.clear();
}

export function startTyping() {
  if (!isHalfEntered()) setField("");
  focusField();
}

function focusField() {
  showView("chain");
  field.focus();
  field.scrollIntoView({ block: "center" });
}

function askToFinish() {
  focusField();
  toast(form.dataset.halfEntered);
}

export function clearField() {
  opening = null;
  if (field) setField("");
}

/** Rewrite the row that `findRow` gives once the changes before this are saved. */
export function startEditing(findRow, { finer = false } = {}) {
  if (isHalfEntered()) return askToFinish();
  startTyping();
  const edit = (opening = { erased: 0, entered: null });
  const open = async (row) => {
    if (opening !== edit && edit.entered === null) return;
    const { norm = null, caret = 0 } = row?.dataset ?? {};
    const head = (norm ?? "").slice(0, Math.max(caret - edit.erased, 0)) + (edit.entered ?? field.value);
    const text = head + (norm ?? "").slice(caret);
    if (edit.entered !== null) return row ? save(text, norm) : giveBack(text, null);
    opening = null;
    setField(text, norm);
    field.setSelectionRange(head.length, head.length);
    if (!text) leaveField();
    else if (finer && text === norm) await offerFiner();
  };
  inTurn(() => open(findRow()), () => open(null));
}

async function offerFiner() {
  field.setAttribute("aria-busy", "true");
  await offer({ finer: "" });
  field.removeAttribute("aria-busy");
}

// The field is left at once, so that the next key is a shortcut again; the choice waits for its list.
function submit(clicked) {
  const [text, norm, seen] = [field.value, replacing, clicked ?? (isListCurrent() ? active() : null)];
  const isEarly = opening ? !text && !opening.erased : field.hasAttribute("aria-busy") && text === norm;
  if (isEarly) return;
  if (opening) opening.entered = text;
  else if (text.trim()) inTurn(() => save(text, norm, seen), () => giveBack(text, norm));
  clearField();
  leaveField();
}

async function save(text, norm, seen) {
  const option = seen ?? (await firstChoiceFor(text));
  if (!seen && option?.hasAttribute("data-guessed")) surprise();
  const values = { action: norm ? "replace" : "add", norm: norm ?? "", typed: option?.dataset.value || text };
  if (!(await change(values, { isKeptElsewhere: true }))) giveBack(text, norm);
}

function giveBack(text, norm) {
  if (isHalfEntered()) setField(`${text}; ${field.value}`);
  else setField(text, chainNorms().includes(norm) ? norm : null);
}

function onKey(event) {
  if (event.key === "Backspace" && opening && !field.value) opening.erased += 1;
  if (event.key === "Escape" && (replacing || opening)) clearField();
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  submit();
}

// A field of one line would swallow the line breaks that part a chain's laws.
function onPaste(event) {
  const typed = event.clipboardData.getData("text").trim();
  const isForField = event.target.closest("input, textarea") && !(event.target === field && typed.includes("\n"));
  if (!typed || isForField || isRecordOpen()) return;
  event.preventDefault();
  leaveField();
  inTurn(() => change({ action: "paste", typed }));
}

if (field) {
  const [text, norm] = unsaved.get() ?? [""];
  giveBack(text, norm);
  field.addEventListener("keydown", onKey);
  field.addEventListener("input", () => {
    showState();
    if (!opening) offer();
  });
  document.addEventListener("paste", onPaste);
  // The field keeps the focus, and with it its list.
  box.addEventListener("mousedown", (event) => event.target === field || event.preventDefault());
  box.addEventListener("click", ({ target }) => {
    const [option, button] = [target.closest("[role=option]"), target.closest("button")];
    if (option || button?.value === "enter") submit(option);
    if (button?.value === "clear") {
      clearField();
      leaveField();
    }
  });
  form.addEventListener("saved", () => {
    if (replacing && !chainNorms().includes(replacing)) setField(isHalfEntered() ? field.value : "");
  });
  form.addEventListener("concluding", (event) => {
    if (!isHalfEntered()) return clearField();
    event.preventDefault();
    askToFinish();
  });
}
