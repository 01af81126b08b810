// Keeps the second half of a double click, and the first letter of a stray word, from acting as commands.

import { isShortcut } from "../page.js";
import { isCommand } from "../stray_typing.js";

const FAR_REACHING = ["U", "t"]; // they undo an approval, or discard a draft
const DOUBLE_CLICK = 500; // milliseconds
const SAME_SPOT = 4; // pixels

let lastPress = { timeStamp: -Infinity };
let isSecondClick = false;

function notePress(event) {
  const isNear = Math.hypot(event.x - lastPress.x, event.y - lastPress.y) <= SAME_SPOT;
  isSecondClick = event.detail > 1 || (isNear && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK);
  lastPress = event;
}

// By the second click, something else may stand under the pointer.
function dropSecondClick(event) {
  const control = event.target.closest("#review :is(button, a), .citation");
  if (!(event.detail && isSecondClick && control)) return;
  event.preventDefault();
  event.stopPropagation();
}

function holdBack(event) {
  const button = FAR_REACHING.includes(event.key) && document.querySelector(`[data-key="${event.key}"]`);
  if (!button || !isShortcut(event)) return;
  event.stopPropagation();
  if (!event.repeat) isCommand().then((isMeant) => isMeant && button.click());
}

document.addEventListener("keydown", holdBack, { capture: true });
addEventListener("mousedown", notePress, { capture: true });
addEventListener("click", dropSecondClick, { capture: true });
