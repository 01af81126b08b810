// Sends each change to the server, one after the other, and shows the parts of the page that it answers with.

import { toast, trouble } from "../page.js";

export const form = document.getElementById("review");
const PATIENCE = 30_000; // milliseconds, after which a request counts as failed
const [CONFLICT, REFUSED] = [409, 422];
const unsavedNotice = document.getElementById("unsaved");
let turn = Promise.resolve();
let [waiting, failures, surprises] = [0, 0, 0];
let unsaved = [];
let isLeaving = false;

/** Run a step after those before it. If one of them fails, this one was meant for a chain that never came about. */
export function inTurn(step, instead = () => {}) {
  const failuresBefore = failures;
  waiting += 1;
  turn = turn
    .then(() => isLeaving || (failures === failuresBefore ? step() : instead()))
    .catch(reportError)
    .finally(() => (waiting -= 1));
}

/** Note that a change came out otherwise than the editor could foresee. */
export const surprise = () => (surprises += 1);
export const surpriseCount = () => surprises;
export const hasUnsavedChange = () => unsaved.length > 0;
export const chainNorms = () => [...form.querySelectorAll("#chain [data-norm]")].map((row) => row.dataset.norm);

export async function request(url, options = {}) {
  try {
    const usual = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE) };
    const response = await fetch(url, { ...usual, ...options });
    return { ok: response.ok, status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return { ok: false, status: 0, text: "" };
  }
}

export async function fragment(url, query) {
  const { ok, text } = await request(`${url}?${new URLSearchParams(query)}`);
  return ok ? text : "";
}

/** Post the form with these values, and follow the answer. */
export async function send(url, values) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(values)) body.set(name, value);
  const answer = await request(url, { method: "POST", body });
  const next = answer.headers?.get("HX-Redirect");
  isLeaving = Boolean(next || answer.headers?.get("HX-Refresh"));
  if (isLeaving) next ? location.assign(next) : location.reload();
  else if (answer.ok || answer.status === CONFLICT) show(answer.text, values);
  else toast(trouble(answer.status, answer.text));
  return answer;
}

/** Whether the server took the change. One that got lost is pointed out until it is made or given up. */
export async function change(values, { isKeptElsewhere = false } = {}) {
  const { ok, status } = await send(form.dataset.edit, values);
  const others = unsaved.filter((other) => ["action", "norm", "field", "value", "typed"].some((key) => other[key] !== values[key]));
  showUnsaved(ok || status === REFUSED || isKeptElsewhere ? others : [...others, values]);
  if (!ok) failures += 1;
  return ok;
}

function showUnsaved(changes) {
  unsaved = changes;
  unsavedNotice.hidden = !changes.length;
  unsavedNotice.querySelector("output").value = changes.map(({ norm, value, typed }) => norm || value || typed).join("; ");
}

/** Each part takes the place of the one with its id. */
export function replaceParts(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const part of [...template.content.children]) {
    const old = document.getElementById(part.id);
    if (!old) continue; // the house has switched fields on meanwhile
    const hadFocus = old.contains(document.activeElement);
    if (part.matches(".remarks:not(:empty)")) surprise();
    old.replaceWith(part);
    if (hadFocus) leaveField();
  }
}

function show(html, values) {
  const before = chainNorms();
  replaceParts(html);
  form.dispatchEvent(new CustomEvent("saved", { detail: { before, values } }));
  form.querySelector("#work [role=alert]")?.scrollIntoView({ block: "nearest" });
}

/** Give the keys back to the page, and the arrow keys to the text. */
export function leaveField() {
  document.querySelector(".reading .scroll").focus({ preventScroll: true });
}

/** What was typed but has not reached the server. It outlives a reload and a new login in this tab. */
export function kept(name) {
  const key = `${name} ${form.dataset.editor} ${location.pathname}`;
  return {
    get: () => JSON.parse(sessionStorage.getItem(key)),
    set: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
    clear: () => sessionStorage.removeItem(key),
  };
}

unsavedNotice?.addEventListener("click", ({ target }) => {
  if (target.value === "retry") for (const lost of unsaved) inTurn(() => unsaved.includes(lost) && change(lost));
  if (target.value === "give-up") showUnsaved([]);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeunload", (event) => waiting && !isLeaving && event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
