// Approving, handing on and skipping. None goes ahead while the page differs from what the editor meant.

import { toast } from "../page.js";
import { isCommand } from "../stray_typing.js";
import { saveNote, sendWithNote } from "./note.js";
import { form, hasUnsavedChange, inTurn, surpriseCount } from "./saving.js";

const FIRST_GLANCE = 700; // milliseconds: a click or key that comes sooner was meant for the page before
const words = form.dataset;
const readyAt = sessionStorage.getItem("concluded") ? performance.now() + FIRST_GLANCE : 0;
sessionStorage.removeItem("concluded");

export function conclude(action, { isKey }) {
  const isSkip = action === "skip";
  if (performance.now() < readyAt && !(isSkip && isKey)) return toast(words.tooSoon);
  const [isMeant, surprisesBefore] = [!isKey || isCommand(), surpriseCount()];
  const step = async () => {
    if (!(await isMeant)) return;
    if (hasUnsavedChange()) return toast(words.changeUnsaved);
    // A field with something half entered cancels this event.
    if (!form.dispatchEvent(new CustomEvent("concluding", { cancelable: true, detail: { action } }))) return;
    if (surpriseCount() !== surprisesBefore) return toast(words.lookAgain);
    if (isSkip) await saveNote();
    if (await sendWithNote(words.conclude, { action })) sessionStorage.setItem("concluded", action);
  };
  inTurn(step, () => toast(words.changeUnsaved));
}
