// The list of norms under the field.

import { form, fragment } from "./saving.js";

export const field = document.getElementById("typed");
const list = document.getElementById("choices");
let listedFor = null;

export const active = () => list.querySelector("[aria-selected=true]");
export const isListCurrent = () => listedFor === field.value;

export async function offer(query = {}) {
  const typed = field.value;
  const html = await fragment(form.dataset.choices, { typed, ...query });
  if (typed === field.value && document.activeElement === field) fill(html, typed);
}

export async function firstChoiceFor(typed) {
  const template = document.createElement("template");
  template.innerHTML = await fragment(form.dataset.choices, { typed });
  return template.content.firstElementChild;
}

function fill(html, typed) {
  listedFor = typed;
  list.innerHTML = html;
  list.hidden = !list.children.length;
  field.setAttribute("aria-expanded", !list.hidden);
  activate(list.firstElementChild);
}

function activate(option) {
  active()?.removeAttribute("aria-selected");
  option?.setAttribute("aria-selected", "true");
  option?.scrollIntoView({ block: "nearest" });
  field.setAttribute("aria-activedescendant", option?.id ?? "");
}

field?.addEventListener("blur", () => fill("", null));
field?.addEventListener("keydown", (event) => {
  if (event.key === "ArrowDown") activate(active()?.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") activate(active()?.previousElementSibling ?? list.lastElementChild);
  else return;
  event.preventDefault();
});
