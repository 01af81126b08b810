// Keeps words that are typed outside a field from acting as commands. Only its second letter gives a word away.

import { isShortcut, toast } from "./page.js";

// In milliseconds
const NEXT_LETTER = 400; // how long a key that concludes something waits for a word to go on
const TYPING_PAUSE = 1000; // so long without a key ends a run of typing
const MOVING_ON = "j"; // the second letter of no word

let lastKey = { timeStamp: -Infinity };
let isTyping = false;
let pending = null;

/** Whether the key that was just pressed is a command, and not the first letter of a word. */
export function isCommand() {
  return new Promise((resolve) => {
    const own = (pending = { key: lastKey.key, resolve });
    setTimeout(() => pending === own && settle(true), NEXT_LETTER);
  });
}

function settle(isMeant) {
  pending?.resolve(isMeant);
  pending = null;
}

/** A letter that is no shortcut shows that the editor is writing. Then no key counts until they pause. */
export function guardKeys(isBound, hint) {
  const guard = (event) => {
    const { key, timeStamp } = event;
    if (key?.length !== 1 && key !== "Enter") return;
    const isInRun = timeStamp - lastKey.timeStamp < TYPING_PAUSE;
    lastKey = event;
    if (!isShortcut(event) || key === "Enter") return;
    if (key === pending?.key) return stop(event);
    if (key === MOVING_ON) settle(true);
    isTyping = (isTyping && isInRun) || Boolean(pending) || (/\p{L}/u.test(key) && !isBound(key));
    if (!isTyping) return;
    settle(false);
    stop(event);
    toast(hint);
  };
  addEventListener("keydown", guard, { capture: true });
}

function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}
