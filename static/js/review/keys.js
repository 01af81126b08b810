// Turns the review page's keys and clicks into choices and changes.

import { isShortcut } from "../page.js";
import { guardKeys } from "../stray_typing.js";
import { choose, chooseAmong, chosen, stepPlace, stepSection } from "./choosing.js";
import { conclude } from "./concluding.js";
import "./guards.js";
import "./presence.js";
import * as record from "./record.js";
import { cancelEntry, startEntry } from "./record_entry.js";
import "./record_seen.js";
import { chainNorms, change, form, inTurn, leaveField } from "./saving.js";
import { clearField, startEditing, startTyping } from "./typing.js";
import { hasRecord, isRecordOpen, showView } from "./views.js";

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

const CHAIN = { looking: LOOKING, changing: CHANGING, writing: WRITING };
const RECORD = {
  looking: {
    j: () => record.step(1),
    k: () => record.step(-1),
    ".": () => record.stepPlace(1),
    ",": () => record.stepPlace(-1),
    p: () => record.turnPage(1),
    P: () => record.turnPage(-1),
    h: LOOKING.h,
    H: LOOKING.H,
    ...Object.fromEntries([..."123456789"].map((digit) => [digit, () => record.goToField(digit)])),
  },
  changing: { x: record.toggle, Delete: record.remove, K: () => record.move("up"), J: () => record.move("down") },
  writing: { n: () => startEntry(), e: () => startEntry({ isEdit: true }), m: WRITING.m },
};
const IN_BOTH = hasRecord ? { o: () => showView(isRecordOpen() ? "chain" : "record"), l: record.takePassage } : {};

const isInView = (key) => Object.values(isRecordOpen() ? RECORD : CHAIN).some((keys) => keys[key]);
const isBound = (key) => IN_BOTH[key] || isInView(key) || document.querySelector(`[data-key=${key}]`);
if (form.dataset.editor) guardKeys(isBound, form.dataset.strayTyping);

function onKey(event) {
  const { key, target } = event;
  if (key === "Escape" && !target.closest("dialog")) {
    if (target.matches("input, textarea, .citation")) return leaveField();
    if (isRecordOpen()) return cancelEntry() || record.choose(null);
    return chosen() ? choose(null) : clearField();
  }
  if (!isShortcut(event)) return;
  const { looking, changing, writing } = isRecordOpen() ? RECORD : CHAIN;
  const step = looking[key] ?? (form.dataset.editor && changing[key]);
  const write = IN_BOTH[key] ?? (form.dataset.editor && writing[key]);
  if (step || write) event.preventDefault();
  if (event.repeat && !looking[key]) return;
  if (step) inTurn(step);
  if (write) write();
}

// In the record a digit names a field, so it must not reach the chain's buttons.
function onDigit(event) {
  if (!isRecordOpen() || !/^\d$/.test(event.key) || !isShortcut(event)) return;
  event.stopPropagation();
  onKey(event);
}

document.addEventListener("keydown", onKey);
document.addEventListener("keydown", onDigit, { capture: true });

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
  if ((offered && !isSelecting) || ["take-suggestion", "take-gold"].includes(action)) showView("chain");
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
