// The page's entry point: turns pointer and keyboard events into a session's edits.

import { prepareCharts } from "./chart.js";
import { charts, render } from "./dom.js";
import { Entries } from "./entries.js";
import { copy, save } from "./files.js";
import { isTap, mayBeScrolling } from "./finger.js";
import { ignoreEchoes } from "./presses.js";
import { Session } from "./session.js";
import { onFileChosen, themeOf } from "./streamlit.js";
import { Travel } from "./travel.js";

const KEY_REST_MS = 300; // a run of key presses becomes one edit, and one step of history
const PLAY_MS = 9000;

const root = Object.assign(document.createElement("div"), { className: "bayes" });
const body = root.appendChild(document.createElement("main"));
const notices = root.appendChild(Object.assign(document.createElement("div"), { className: "notices", role: "alert" }));
const entries = new Entries();
let [travelled, resumed, fileShown] = [false, false, undefined];
let [thumb, touchedAt] = []; // where a slider stood when it was touched, and the stop under the finger
let following; // selects the box to type in, once the pressed button has added it
let [pointerDown, resting, playing, delivered, inbox] = [false, 0, null, null, Promise.resolve()];

const session = new Session({
  show(frame) {
    const draw = (name, heights, draft) => session.edit({ name, text: heights }, { draft, replaces: true });
    const focused = body.contains(document.activeElement) ? document.activeElement : null;
    const section = focused?.closest("section");
    render(body, frame, { held: session.held, settled: session.settled, draw, entries });
    annotate();
    if (focused && (!focused.isConnected || focused.disabled)) focusHeading(section?.isConnected ? section : body);
  },
  waiting(busy, outOfDate) {
    root.ariaBusy = busy;
    root.classList.toggle("waiting", outOfDate);
  },
  notify,
  accepts: (path) => travel.accepts(path),
  judged: (edit, refusal) => entries.judge(edit, refusal),
  arrived({ isNew, turned }) {
    root.dataset.link = `/${session.path}?${session.link}`;
    const { question: named, present } = body.firstChild.dataset;
    const question = named && body.querySelector("section.question");
    const below = !present && question;
    const review = body.querySelector("[data-file]");
    if (review && review.dataset.file !== fileShown) review.firstChild.scrollIntoView({ block: "nearest" });
    fileShown = review?.dataset.file;
    if (isNew) {
      if (travelled) focusHeading(body);
      if (below && !resumed) question.scrollIntoView();
      resumed = false;
      session.wish([...body.querySelectorAll(".screen [data-slider]")].slice(0, 2));
    } else if (turned) {
      (below || root).scrollIntoView({ block: below ? "nearest" : "start" });
      if (!document.activeElement.closest(".questions, .presenter")) focusHeading(question || body);
    } else if (following && session.settled) {
      const box = [...body.querySelectorAll(following)].at(-1);
      box?.focus();
      box?.select();
    }
    if (session.settled) following = null;
  },
});
const travel = new Travel(session);

/** A message moves what is under it, so it waits until a press there has become a click. */
function annotate() {
  if (!pointerDown) entries.annotate();
}

function focusHeading(part) {
  part.querySelector("h1, h2")?.focus({ preventScroll: true });
}

async function go(target) {
  if (!(await travel.go(target))) return;
  [travelled, resumed] = [true, !target.includes("?")];
  root.scrollIntoView();
}

function notify(texts) {
  if (!texts.length && !notices.firstChild) return;
  const close = Object.assign(document.createElement("button"), { textContent: "OK", onclick: () => notify([]) });
  const lines = texts.map((text) => Object.assign(document.createElement("p"), { textContent: text }));
  notices.replaceChildren(...lines, ...(texts.length ? [close] : []));
}

function move(slider) {
  const box = slider.parentNode.querySelector(".box input");
  entries.abandon(box);
  session.hold(slider);
  box.value = session.held.text;
}

function stopPlaying() {
  if (!playing) return;
  playing.setAttribute("aria-pressed", "false");
  playing = null;
  session.release();
}

function play(button) {
  const slider = button.closest("section").querySelector(`[data-slider="${button.dataset.play}"]`);
  const pause = Math.min(PLAY_MS / slider.max, 500);
  const advance = (stop) => {
    if (playing !== button) return;
    if (stop > slider.max || !slider.isConnected) return stopPlaying();
    slider.value = stop;
    move(slider);
    setTimeout(() => advance(stop + !root.classList.contains("waiting")), pause);
  };
  playing = button;
  button.setAttribute("aria-pressed", "true");
  advance(slider.value === slider.max ? 0 : Number(slider.value));
}

async function click(event) {
  const control = event.target.closest("button, a[href]");
  if (!control || (control.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
  const { edit, value = "" } = control.dataset;
  const wasPlaying = playing;
  event.preventDefault();
  stopPlaying();
  following = control.dataset.then;
  if (control.dataset.resets) entries.abandonAll();
  if (edit) session.edit({ name: edit, text: value });
  else if (control.href) go(control.dataset.go ?? "");
  else if (control.dataset.play) wasPlaying || play(control);
  else await takeAway(control);
}

async function takeAway(control) {
  await session.upToDate(); // the click itself may have sent a typed value
  const { copy: text, download, text: content } = control.dataset;
  if (download) return save(download, content, body.querySelector(".picture"));
  if (!text) return;
  await copy(text);
  control.classList.add("copied");
  setTimeout(() => control.classList.remove("copied"), 1500);
}

function point({ target }) {
  const slider = target.closest(".slider")?.querySelector("[data-slider]");
  if (slider && !session.held && !target.matches(".box input:focus")) session.wish([slider]);
  const row = target.closest("[data-key]");
  if (!target.closest(".chart")) target.closest("section")?.querySelector(".chart")?.chart.light(row ? Number(row.dataset.key) : undefined);
}

function letGo() {
  pointerDown = false;
  if (!playing) session.release();
  setTimeout(annotate);
}

const isBox = (element) => element.matches("input[type=text], textarea");

const handlers = {
  click,
  pointerover: point,
  focusin: point,
  pointerdown({ target }) {
    pointerDown = true;
    [thumb, touchedAt] = [target.value, null];
    if (target.dataset.slider && !mayBeScrolling()) stopPlaying();
  },
  pointerup({ target }) {
    if (!touchedAt || !isTap() || session.awaits(target.dataset.slider)) return;
    stopPlaying();
    target.value = touchedAt;
    move(target);
  },
  beforeinput: ({ target }) => isBox(target) && entries.begin(target),
  input({ target }) {
    if (!target.dataset.slider) return;
    if (mayBeScrolling()) {
      [touchedAt, target.value] = [target.value, thumb];
      return;
    }
    stopPlaying();
    if (session.awaits(target.dataset.slider)) return; // its thumb has yet to reach a typed value
    move(target);
    clearTimeout(resting);
    if (!pointerDown) resting = setTimeout(() => pointerDown || session.release(), KEY_REST_MS);
  },
  change({ target }) {
    const { edit, goes } = target.dataset;
    if (!edit && !goes) return;
    stopPlaying();
    if (goes) go(target.value);
    else session.edit(isBox(target) ? entries.enter(target) : { name: edit, text: target.value });
  },
  keyup: (event) => event.key === "Enter" && entries.isUnsent(event.target) && handlers.change(event),
  focusout(event) {
    if (entries.isUnsent(event.target)) handlers.change(event);
    entries.leave(event.target);
  },
};
for (const [name, handler] of Object.entries(handlers)) root.addEventListener(name, handler);
ignoreEchoes(root, ({ dataset: { edit, value = "" } }) => {
  const last = session.unanswered.at(-1);
  return Boolean(last) && last.name === edit && last.text === value;
});
// A touch that the browser takes over ends with touchend, not pointerup.
for (const name of ["pointerup", "touchend", "touchcancel"]) window.addEventListener(name, letGo);
window.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !entries.abandon(target)) body.querySelector("[data-escape]")?.click();
});
window.addEventListener("popstate", () => {
  travel.leave();
  entries.abandonAll();
  session.forget();
  stopPlaying();
});

// Streamlit's uploader refuses a large file with only a red mark, so say why.
onFileChosen((file) => {
  const { most, refusal } = body.querySelector("[data-most]")?.dataset ?? {};
  if (file.size > most) notify([refusal]);
});

function deliver() {
  const bytes = window.bayesPipe?.data;
  if (!bytes || bytes === delivered || !session.paths) return;
  delivered = bytes;
  inbox = inbox.then(() => session.receive(bytes)).catch(console.error);
}
window.addEventListener("bayes-reply", deliver);

// Streamlit calls this on each page, and again when the theme changes.
export default function ({ parentElement, data }) {
  const setup = JSON.parse(new TextDecoder().decode(data));
  prepareCharts(setup);
  session.paths = setup.paths;
  if (root.parentNode !== parentElement) parentElement.append(root);
  root.dataset.theme = themeOf(parentElement);
  for (const chart of charts) chart.restyle();
  deliver();
}
