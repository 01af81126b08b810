// Keeps the second half of a double click from acting on a row that has moved under the pointer.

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

addEventListener("mousedown", notePress, { capture: true });
addEventListener("click", dropSecondClick, { capture: true });
