// The note for colleagues, saved whenever the typing pauses.

import { form, inTurn, kept, send } from "./saving.js";

const PAUSE = 400; // milliseconds
const field = form.note;
const unsaved = kept("note");
let timer;

/** Send the form, which holds the note. */
export async function sendWithNote(url, values) {
  const note = field.value;
  const { ok } = await send(url, values);
  if (ok && field.value === note) unsaved.clear();
  return ok;
}

export async function saveNote() {
  clearTimeout(timer);
  if (unsaved.get() !== null) await sendWithNote(form.dataset.edit, { action: "note" });
}

if (field) {
  field.value = unsaved.get() ?? field.value;
  inTurn(saveNote);
  field.addEventListener("input", () => {
    unsaved.set(field.value);
    clearTimeout(timer);
    timer = setTimeout(() => inTurn(saveNote, saveNote), PAUSE);
  });
}
