// A form with much typed into it is sent only once the login is known to hold: a refused one would be lost.

import { toast, trouble } from "./page.js";

async function status() {
  const answer = await fetch(location.href, { method: "HEAD", headers: { "HX-Request": "true" } }).catch(() => null);
  return answer?.status ?? 0;
}

for (const notice of document.querySelectorAll("form [data-logged-out]")) {
  const form = notice.closest("form");
  let isSending = false;
  addEventListener("pageshow", () => (isSending = false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    const answer = await status();
    isSending = answer === 200;
    notice.hidden = answer !== 401;
    if (isSending) {
      const token = form.elements.csrfmiddlewaretoken; // a new login comes with a new one
      token.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? token.value;
      form.submit();
    } else if (notice.hidden) {
      toast(trouble(answer));
    } else {
      notice.scrollIntoView({ block: "nearest" });
    }
  });
}
