// A form is sent once, and what was typed into it outlasts the end of the login.

import { toast, trouble } from "./page.js";

const PATIENCE = 15_000; // milliseconds, after which a form without an answer may be sent again
const LOGGED_OUT = 401;
const notice = document.getElementById("logged-out");
let sent = null;

/** A new login, maybe in another tab, comes with a new token. */
function renewTokens() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token ?? field.value;
}

async function sendIfLoggedIn(form, submitter) {
  const asked = fetch(notice.dataset.check, { headers: { "HX-Request": "true" } });
  const { ok, status } = await asked.catch(() => ({ status: 0 }));
  sent = ok ? { ...sent, isCleared: true } : null;
  if (ok) form.requestSubmit(submitter);
  else if (status === LOGGED_OUT) notice.showModal();
  else toast(trouble(status));
}

function onSubmit(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (sent?.isCleared) return (sent.isCleared = false);
  const isRepeated = form === sent?.form && performance.now() - sent.at < PATIENCE;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (isRepeated || (question && !confirm(question))) return event.preventDefault();
  sent = { form, at: performance.now() };
  if (notice && form.querySelector("textarea, input[type=text]")) {
    event.preventDefault();
    sendIfLoggedIn(form, submitter);
  }
}

/** The usual advice, to reload the page, would lose what was typed. */
function onRefusal(event) {
  if (event.detail.xhr.status !== LOGGED_OUT || event.detail.requestConfig.verb !== "post") return;
  event.stopPropagation();
  notice.showModal();
}

/** By the second click of a double click, another row or page may stand under the pointer. */
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("[method=post] button, button[hx-post]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", dropSecondClick, { capture: true });
addEventListener("focus", renewTokens);
addEventListener("submit", renewTokens, { capture: true });
addEventListener("submit", onSubmit);
addEventListener("pageshow", () => (sent = null));
addEventListener("htmx:responseError", onRefusal, { capture: true });
