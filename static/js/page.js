// What every page does: short notices, keys, menus, dialogs and copying.

const toastBox = document.querySelector(".toast");
let toastTimer;

export function toast(text) {
  toastBox.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.textContent = ""), 3000 + 40 * text.length);
}

/** Why a request failed, in words for the editor. */
export function trouble(status, text) {
  const { offline, loggedOut, failed } = toastBox.dataset;
  return { 0: offline, 401: loggedOut, 422: text, 507: text }[status] ?? failed;
}

export async function copy(text) {
  await navigator.clipboard.writeText(text);
  toast(`${toastBox.dataset.copied} ${text}`);
}

/** Whether a key press is meant for the page, and not for a field, a dialog or the browser. */
export function isShortcut(event) {
  const isAltGr = event.getModifierState("AltGraph");
  const isModified = (event.ctrlKey || event.metaKey || event.altKey) && !isAltGr;
  return !isModified && !event.target.closest("input, textarea, select, dialog");
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  if (!isShortcut(event) || event.repeat) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!target) return;
  event.preventDefault();
  target.matches("input, textarea, select") ? target.focus() : target.click();
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest("[data-copies]") ? null : target.closest(".menu"));
  const { opens, copies } = target.closest("[data-opens], [data-copies]")?.dataset ?? {};
  if (opens) document.getElementById(opens).showModal();
  if (copies) copy(copies);
});

document.addEventListener("change", ({ target }) => target.closest("form[data-submits-itself]")?.requestSubmit());

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, ({ detail: { xhr } }) => toast(trouble(xhr.status, xhr.responseText)));
}
