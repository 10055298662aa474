// The second half of a double press lands on a page that nobody has seen yet, so it does nothing.
// Only a button that is made for counting, marked data-repeats, takes every press.

const DOUBLE_TAP_MS = 400;
const FINGERTIP = 30; // pixels

const repeats = (element) => Boolean(element.closest("[data-repeats]"));

/** `isUnanswered(button)` says whether that button's last press is still on its way. */
export function ignoreEchoes(root, isUnanswered) {
  let first; // the last click that pressed something
  let touched = false;

  // Not every phone counts its taps in `detail`.
  function isSecond(event) {
    if (!touched || !event.detail) return event.detail > 1;
    return event.timeStamp - first.timeStamp < DOUBLE_TAP_MS && Math.hypot(event.x - first.x, event.y - first.y) < FINGERTIP;
  }

  function check(event) {
    const control = event.target.closest("button, a[href]");
    const counting = repeats(event.target);
    const doubled = first && isSecond(event) && !(counting && repeats(first.target));
    if (doubled || (control && !counting && isUnanswered(control))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") first = control && event;
  }

  root.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  root.addEventListener("mousedown", (event) => event.target.closest("button, a[href]") || check(event), true);
  root.addEventListener("click", check, true);
  root.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !repeats(event.target)) event.preventDefault();
  });
}
