// The page's entry point: turns pointer and keyboard events into a session's edits.

import { prepareCharts } from "./chart.js";
import { charts, render } from "./dom.js";
import { copy, save } from "./files.js";
import { Session } from "./session.js";

const KEY_REST_MS = 300; // a run of key presses becomes one edit, and one step of history
const PLAY_MS = 9000;
const LONGEST_TEXT = 1_000_001; // just over Python's limit, which then names it

const root = Object.assign(document.createElement("div"), { className: "bayes" });
const body = root.appendChild(document.createElement("main"));
const notices = root.appendChild(Object.assign(document.createElement("div"), { className: "notices", role: "alert" }));
let [travelled, opening, fileShown] = [false, false, undefined];
let [pointerDown, resting, playing, delivered, inbox] = [false, 0, null, null, Promise.resolve()];

const session = new Session({
  show(frame) {
    const draw = (name, heights, draft) => session.edit(name, heights, { draft, replaces: true });
    const focused = body.contains(document.activeElement) && document.activeElement;
    const section = focused && focused.closest("section");
    render(body, frame, { held: session.held, settled: session.settled, draw });
    if (focused && (!focused.isConnected || focused.disabled)) focusHeading(section?.isConnected ? section : body);
  },
  waiting(busy, outOfDate) {
    root.ariaBusy = busy;
    root.classList.toggle("waiting", outOfDate);
  },
  notify,
  arrived(edits, isNew, link) {
    opening = false;
    root.dataset.link = link;
    const question = body.querySelector("section.question");
    const named = body.firstChild.dataset.question;
    const review = body.querySelector("[data-file]");
    if (review && review.dataset.file !== fileShown) review.firstChild.scrollIntoView({ block: "nearest" });
    fileShown = review?.dataset.file;
    if (isNew && travelled) focusHeading(body);
    if (isNew) session.wish([...body.querySelectorAll(".screen [data-slider]")].slice(0, 2));
    if (isNew && named && !body.firstChild.dataset.present) question?.scrollIntoView();
    if (edits.some(([name]) => ["ask", "question", "present", "use_counts", "ask_for_guess"].includes(name))) {
      const below = named && question && !body.firstChild.dataset.present;
      (below ? question : root).scrollIntoView({ block: below ? "nearest" : "start" });
      const fromMenu = document.activeElement.closest(".questions, .presenter");
      if (!fromMenu) focusHeading(named && question ? question : body);
    }
  },
});

function focusHeading(part) {
  part.querySelector("h1, h2")?.focus({ preventScroll: true });
}

/** Streamlit follows the browser's history, so a new entry there opens a page without a reload. */
function go(target) {
  const folder = location.pathname.replace(new RegExp(`/?${session.here}/?$`), "");
  history.pushState({}, "", `${folder}/${target}`);
  travelled = true;
  window.dispatchEvent(new PopStateEvent("popstate"));
  root.scrollIntoView();
}

function notify(texts) {
  if (!texts.length && !notices.firstChild) return;
  const close = Object.assign(document.createElement("button"), { textContent: "OK", onclick: () => notify([]) });
  const lines = texts.map((text) => Object.assign(document.createElement("p"), { textContent: text }));
  notices.replaceChildren(...lines, ...(texts.length ? [close] : []));
}

function move(slider) {
  session.hold(slider);
  slider.parentNode.querySelector(".box input").value = session.held.text;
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
  if (edit) session.edit(edit, value);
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
}

const handlers = {
  click,
  pointerover: point,
  focusin: point,
  pointerdown({ target }) {
    pointerDown = true;
    if (target.dataset.slider) stopPlaying();
  },
  input({ target }) {
    if (!target.dataset.slider) return void (target.typing = ["text", "textarea"].includes(target.type));
    stopPlaying();
    if (session.awaits(target.dataset.slider)) return; // its thumb has yet to reach a typed value
    move(target);
    clearTimeout(resting);
    if (!pointerDown) resting = setTimeout(() => pointerDown || session.release(), KEY_REST_MS);
  },
  change({ target }) {
    target.typing = false;
    if (!target.dataset.edit) return;
    stopPlaying();
    if (target.dataset.edit === "go") go(target.value);
    else session.edit(target.dataset.edit, target.value.slice(0, LONGEST_TEXT));
  },
  focusout: ({ target }) => void (target.typing = false),
};
for (const [name, handler] of Object.entries(handlers)) root.addEventListener(name, handler);
// A touch that the browser takes over ends with touchend, not pointerup.
for (const name of ["pointerup", "touchend", "touchcancel"]) window.addEventListener(name, letGo);
window.addEventListener("keydown", ({ key }) => key === "Escape" && body.querySelector("[data-escape]")?.click());
window.addEventListener("popstate", () => {
  // Streamlit goes blank if it is sent to one page while another is still opening.
  if (opening) return location.reload();
  opening = session.path !== session.here;
  session.forget();
  stopPlaying();
});

// Streamlit's uploader refuses a large file with only a red mark, so say why.
for (const name of ["change", "drop"]) {
  const check = (event) => {
    const { most, refusal } = body.querySelector("[data-most]")?.dataset ?? {};
    if ((event.dataTransfer ?? event.target).files?.[0]?.size > most) notify([refusal]);
  };
  window.addEventListener(name, check, true);
}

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
  root.dataset.theme = getComputedStyle(parentElement).colorScheme;
  charts.forEach((chart) => chart.restyle());
  deliver();
}
