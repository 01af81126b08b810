// Tells the server that this page is open, and shows who else has the decision.

import { form, replaceParts, request } from "./saving.js";

// In milliseconds. The first report comes early: after a reload, the old page's farewell is the last word.
const FIRST_REPORT = 2000;
const INTERVAL = 15_000;
const ABSENT_AFTER = 3_600_000;
const values = (more) => new URLSearchParams({ csrfmiddlewaretoken: form.csrfmiddlewaretoken.value, ...more });
let usedAt = Date.now();
let shown;

async function report() {
  setTimeout(report, INTERVAL);
  if (Date.now() - usedAt > ABSENT_AFTER) return;
  const { ok, text } = await request(form.dataset.presence, { method: "POST", body: values() });
  if (ok && text !== shown) replaceParts((shown = text));
}

if (form.dataset.editor) {
  setTimeout(report, FIRST_REPORT);
  for (const use of ["keydown", "pointermove"]) addEventListener(use, () => (usedAt = Date.now()));
  addEventListener("pagehide", () => navigator.sendBeacon(form.dataset.presence, values({ leaving: "" })));
}
