// Turns the review page's keys and clicks into choices and changes.

import { isShortcut } from "../page.js";
import { choose, chooseAmong, chosen, stepPlace, stepSection } from "./choosing.js";
import { conclude } from "./concluding.js";
import { guardKeys } from "./guards.js";
import "./presence.js";
import { chainNorms, change, form, inTurn, leaveField } from "./saving.js";
import { clearField, startEditing, startTyping } from "./typing.js";

const add = (typed) => change({ action: "add", typed });
const chosenInChain = () => form.querySelector(`#chain [data-norm="${CSS.escape(chosen()?.dataset.norm)}"]`);
const onChosen = (action) => () => chosenInChain() && change({ action, norm: chosenInChain().dataset.norm });
const toggle = () => (chosenInChain() ? onChosen("remove")() : chosen() && add(chosen().dataset.norm));

const LOOKING = {
  j: () => chooseAmong(".norms [data-norm]", 1),
  k: () => chooseAmong(chosen() ? ".norms [data-norm]" : "#chain [data-norm]", -1),
  h: () => stepSection(1),
  H: () => stepSection(-1),
  z: () => chooseAmong(".chips [data-norm]", 1),
  Z: () => chooseAmong(".chips [data-norm]", -1),
  ".": () => stepPlace(1),
  ",": () => stepPlace(-1),
  y: () => houseStyle().click(),
};
const CHANGING = {
  x: toggle,
  Delete: onChosen("remove"),
  d: () => form.querySelector("#chain .weak") && change({ action: "drop-weak" }),
  c: onChosen("coarsen"),
  K: onChosen("up"),
  J: onChosen("down"),
};
// These do not wait their turn: the letters that follow them belong in the field.
const WRITING = {
  n: startTyping,
  e: () => startEditing(chosenInChain),
  f: () => startEditing(chosenInChain, { finer: true }),
  m: () => form.note.focus(),
};

const isBound = (key) => LOOKING[key] ?? CHANGING[key] ?? WRITING[key] ?? document.querySelector(`[data-key=${key}]`);
if (form.dataset.editor) guardKeys(isBound);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && !target.closest("dialog")) {
    if (target.matches("input, textarea, .citation")) return leaveField();
    return chosen() ? choose(null) : clearField();
  }
  if (!isShortcut(event)) return;
  const [step, write] = form.dataset.editor ? [LOOKING[key] ?? CHANGING[key], WRITING[key]] : [LOOKING[key]];
  if (step || write) event.preventDefault();
  if (event.repeat && !LOOKING[key]) return;
  if (step) inTurn(step);
  if (write) write();
});

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("#review button, .legal .citation");
  if (!button) return;
  const { action, conclude: conclusion, retype, select, style, ...values } = button.dataset;
  const row = button.closest("[data-norm]");
  const [offered, norm] = [values.add ?? values.norms, row?.dataset.norm ?? ""];
  if (style) rememberStyle(style);
  if (select !== undefined || (offered && row && !form.dataset.editor)) choose(row);
  if (!form.dataset.editor) return;
  const isSelecting = detail && button.matches(".citation") && !getSelection().isCollapsed;
  if (offered && !isSelecting) inTurn(() => add(offered));
  // A slow answer invites a second click on a row that is gone by its turn.
  if (action) inTurn(() => (!norm || chainNorms().includes(norm)) && change({ action, norm, ...values }));
  if (conclusion) conclude(conclusion, { isKey: !detail });
  if (retype) WRITING[retype]();
});

function houseStyle() {
  const styles = [...form.querySelectorAll("[data-style]")];
  return styles.find((button) => button.dataset.style === localStorage.getItem("style")) ?? styles[0];
}

function rememberStyle(style) {
  if (style) localStorage.setItem("style", style);
  for (const key of form.querySelectorAll("[data-style] kbd")) key.hidden = key.parentElement !== houseStyle();
}

form.addEventListener("saved", () => rememberStyle());
rememberStyle();
leaveField();
