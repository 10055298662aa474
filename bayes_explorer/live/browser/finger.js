// Tells a finger that uses a control from one that scrolls the page, by the way it sets off.

const SLOP = 8; // pixels that a resting finger may wander
const STEEPEST = { slider: 1, drawing: 1.75 }; // the slope beyond which it is a scroll
const HOLD_MS = 300; // after resting this long, a finger draws in any direction

let start = null; // where the finger came down, until it is lifted
let intent = null; // "use" or "scroll", once it has moved

/** Whether a finger is down that has not shown that it means to use what it touches. */
export const mayBeScrolling = () => Boolean(start) && intent !== "use";

/** Whether a finger is down and has not moved. */
export const isTap = () => Boolean(start) && !intent;

function judge(event) {
  if (!start || intent) return;
  const [across, along] = [Math.abs(event.x - start.x), Math.abs(event.y - start.y)];
  if (Math.hypot(across, along) < SLOP) return;
  const kind = start.target.closest(".sketch") ? "drawing" : "slider";
  const rested = kind === "drawing" && event.timeStamp - start.timeStamp > HOLD_MS;
  intent = rested || along < across * STEEPEST[kind] ? "use" : "scroll";
}

const watch = (name, listener) => window.addEventListener(name, listener, { capture: true, passive: true });
watch("pointerdown", (event) => ([start, intent] = [event.pointerType === "touch" ? event : null, null]));
watch("pointermove", judge);
watch("pointercancel", () => (intent ??= "scroll"));
watch("touchend", () => (start = null));
watch("touchcancel", () => (start = null));
