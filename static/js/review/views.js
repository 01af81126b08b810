// The panel shows either the chain or the rest of the record.

import { chainNorms, form } from "./saving.js";

export const hasRecord = Boolean(document.getElementById("record-view"));
export const isRecordOpen = () => form.dataset.view === "record";

export function showView(name) {
  if (!hasRecord || form.dataset.view === name) return;
  form.dataset.view = name;
  for (const view of ["chain", "record"]) document.getElementById(`${view}-view`).hidden = view !== name;
  markTab();
  form.dispatchEvent(new Event("switched"));
}

function markTab() {
  for (const tab of form.querySelectorAll("[data-show]")) tab.ariaPressed = tab.dataset.show === form.dataset.view;
}

const fieldValues = () => [...form.querySelectorAll("#fields li:not(.offer)")].map((row) => row.dataset.value).join("\n");
let shownValues = fieldValues();

// Neither a conflict nor what an undo did stays out of sight.
form.addEventListener("saved", ({ detail: { before, values } }) => {
  const [hasChainChanged, hasRecordChanged] = [String(before) !== String(chainNorms()), shownValues !== fieldValues()];
  shownValues = fieldValues();
  markTab();
  if (form.querySelector("#work [role=alert]")) showView("chain");
  else if (values.action === "undo" && hasChainChanged !== hasRecordChanged) showView(hasChainChanged ? "chain" : "record");
});
form.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-show]");
  if (tab) showView(tab.dataset.show);
});
markTab();
