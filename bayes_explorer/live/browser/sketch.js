// Drawing a prior over a chart, by pointer or keyboard. It sends heights; Python does the rest.

import { mayBeScrolling } from "./finger.js";

export class Sketch {
  constructor(parent, send) {
    const pad = parent.appendChild(document.createElement("div"));
    Object.assign(this, { send, pad, cursor: 0 });
    pad.className = "sketch";
    pad.tabIndex = 0;
    pad.innerHTML = '<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline/><path/><path class="cursor"/></svg>';
    const spoken = { role: "slider", "aria-valuemin": 0, "aria-valuemax": 100, "aria-label": "Drawn prior: left and right pick a point, up and down move it" };
    for (const [name, value] of Object.entries(spoken)) pad.setAttribute(name, value);
    pad.onpointerdown = (event) => {
      pad.setPointerCapture(event.pointerId);
      this.down = event;
    };
    pad.onpointermove = (event) => this.#follow(event);
    pad.onpointerup = pad.onpointercancel = () => this.#lift();
    pad.onclick = () => this.#dot();
    pad.addEventListener("touchmove", (event) => this.last && event.cancelable && event.preventDefault(), { passive: false });
    pad.onkeydown = (event) => this.#press(event);
  }

  /** The server's heights, which wait while the hand is ahead of them. */
  update(heights, settled) {
    if (this.heights && (this.last || !settled)) return;
    this.heights = heights.split(" ").map(Number);
    this.cursor = Math.min(this.cursor, this.heights.length - 1);
    this.#draw();
  }

  place({ pad, width, height }) {
    Object.assign(this.pad.style, { left: `${pad.left}px`, top: `${pad.top}px`, width: `${width}px`, height: `${height}px` });
  }

  #follow(event) {
    if (!this.down || !this.pad.hasPointerCapture(event.pointerId) || mayBeScrolling()) return;
    if (!this.last) this.#stroke(this.down);
    this.#stroke(event);
  }

  #lift() {
    if (!this.last) return;
    this.#changed(false);
    this.last = this.down = null;
  }

  /** A press that neither drew nor scrolled sets one point. */
  #dot() {
    if (this.down) this.#stroke(this.down);
    this.#lift();
  }

  #stroke({ clientX, clientY }) {
    const box = this.pad.getBoundingClientRect();
    const share = (value) => Math.min(Math.max(value, 0), 1);
    const at = Math.round(share((clientX - box.left) / box.width) * (this.heights.length - 1));
    const height = 100 * share((box.bottom - clientY) / box.height);
    const [from, before] = this.last ?? [at, height];
    for (let i = Math.min(from, at); i <= Math.max(from, at); i++) {
      this.heights[i] = Math.round(i === at ? height : before + ((height - before) * (i - from)) / (at - from));
    }
    [this.last, this.cursor] = [[at, height], at];
    this.#changed(true);
  }

  #press(event) {
    const [along, up] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 5], ArrowDown: [0, -5], PageUp: [0, 25], PageDown: [0, -25] }[event.key] ?? [];
    if (along === undefined) return;
    event.preventDefault();
    this.cursor = Math.min(Math.max(this.cursor + along, 0), this.heights.length - 1);
    this.heights[this.cursor] = Math.min(Math.max(this.heights[this.cursor] + up, 0), 100);
    if (up) this.#changed(false);
    else this.#draw();
  }

  #changed(draft) {
    this.#draw();
    const heights = this.heights.join(" ");
    if (!draft || (this.heights.some(Boolean) && heights !== this.sent)) this.send(heights, draft);
    this.sent = heights;
  }

  #draw() {
    const { heights, cursor, pad } = this;
    const points = heights.map((height, i) => `${(100 * i) / (heights.length - 1)},${100 - height}`);
    const [line, dots, current] = pad.firstChild.children;
    line.setAttribute("points", points.join(" "));
    dots.setAttribute("d", points.map((point) => `M${point}h0`).join(""));
    current.setAttribute("d", `M${points[cursor]}h0`);
    pad.setAttribute("aria-valuenow", heights[cursor]);
    pad.setAttribute("aria-valuetext", `point ${cursor + 1} of ${heights.length}, height ${heights[cursor]}`);
  }
}
