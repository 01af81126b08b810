// Keeps the second half of a double click, and words typed outside a field, from acting as commands.

import { isShortcut, toast } from "../page.js";
import { form } from "./saving.js";

// In milliseconds
const DOUBLE_CLICK = 500;
const NEXT_LETTER = 400; // how long a key that could begin a word waits for the word to go on
const TYPING_PAUSE = 1000; // so long without a key ends a run of typing
const SAME_SPOT = 4; // pixels

let lastPress = { timeStamp: -Infinity };
let isSecondClick = false;
let lastKeyAt = -Infinity;
let couldBeginWord = false;
let isTyping = false;
let pending = null;

function notePress(event) {
  const isNear = Math.hypot(event.x - lastPress.x, event.y - lastPress.y) <= SAME_SPOT;
  isSecondClick = event.detail > 1 || (isNear && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK);
  lastPress = event;
}

// By the second click, something else may stand under the pointer.
function dropSecondClick(event) {
  const control = event.target.closest("#review :is(button, a), .citation");
  if (event.detail && isSecondClick && control) stop(event);
}

/** Whether the key that was just pressed is a command, and not the first letter of a word. */
export function isCommand() {
  if (!couldBeginWord) return true;
  return new Promise((resolve) => {
    const own = (pending = { key: couldBeginWord, resolve });
    setTimeout(() => {
      if (pending === own) pending = null;
      resolve(true);
    }, NEXT_LETTER);
  });
}

/** A letter that is no shortcut shows that the editor is writing. Then no key counts until they pause. */
export function guardKeys(isBound) {
  const guard = (event) => {
    const { key, timeStamp } = event;
    if (key?.length !== 1 && key !== "Enter") return;
    const isInRun = timeStamp - lastKeyAt < TYPING_PAUSE;
    lastKeyAt = timeStamp;
    couldBeginWord = (isInRun || key !== key.toLowerCase()) && key;
    if (!isShortcut(event) || key === "Enter") return;
    if (key === pending?.key) return stop(event);
    isTyping = (isTyping && isInRun) || Boolean(pending) || (/\p{L}/u.test(key) && !isBound(key));
    if (!isTyping) return;
    pending?.resolve(false);
    pending = null;
    stop(event);
    toast(form.dataset.strayTyping);
  };
  addEventListener("keydown", guard, { capture: true });
}

function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("mousedown", notePress, { capture: true });
addEventListener("click", dropSecondClick, { capture: true });
