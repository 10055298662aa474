// What is on show, and the conversation with Python: one request at a time, each from a link.

import { Frame, split, unpack } from "./wire.js";

const RETRY_MS = 2500;
const MOST_EDITS = 20;

export class Session {
  number = 0;
  memories = {}; // for each page, the notes that Python's actions keep

  /**
   * `listener` has show(frame), waiting(busy, outOfDate), notify(texts), accepts(path),
   * judged(edit, refusal) and arrived({ isNew, turned }).
   */
  constructor(listener) {
    this.listener = listener;
    this.forget();
  }

  /** Drops everything under way, as when the address changes behind our back. */
  forget() {
    clearTimeout(this.retry);
    Object.assign(this, { asked: null, calling: false, edits: [], bases: {}, stocks: new Map(), held: null, wishes: [] });
  }

  /** The page that the address names. */
  get here() {
    const last = location.pathname.split("/").findLast(Boolean);
    return this.paths.includes(last) ? last : "";
  }

  get settled() {
    return !this.edits.length && !this.calling && !this.asked?.urgent;
  }

  /** The edits that Python has yet to answer: each a name and a text, and its `box` if it was typed. */
  get unanswered() {
    return [...(this.asked?.edits ?? []), ...this.edits];
  }

  /** Whether a value typed for this slider is still on its way. */
  awaits(name) {
    return !(name in this.bases) && this.unanswered.some((edit) => edit.name === name);
  }

  /** Resolves once the page shows every change that has been made. */
  async upToDate() {
    this.release();
    while (!this.settled) await new Promise((resolve) => setTimeout(resolve, 20));
  }

  /** The same, and only after the server has answered afresh. */
  reachServer() {
    this.calling = true;
    this.#ask();
    this.#tellWaiting();
    return this.upToDate();
  }

  // A slider's frames stay true until some other control is used.
  #stock(slider) {
    const { slider: name, stops } = slider.dataset;
    if (this.stocks.get(name)?.stops !== stops) this.stocks.set(name, { stops, frames: stops.split(" ").map(() => null) });
    return this.stocks.get(name);
  }

  /** Fetches the frames of these sliders, in this order, when there is nothing more urgent. */
  wish(sliders) {
    this.wishes = sliders;
    this.#ask();
  }

  /** The thumb is at a stop: show its frame. */
  hold(slider) {
    if (this.held?.element !== slider) this.release();
    const stop = slider.value - slider.min;
    const { slider: name, base, stops } = slider.dataset;
    this.held = { element: slider, name, base: Number(base), stop, text: stops.split(" ")[stop], sent: false };
    this.wishes = [slider];
    this.refresh();
    this.#ask();
  }

  /** The thumb is let go: make its value the scenario's. */
  release() {
    const { held } = this;
    if (!held || held.sent) return;
    held.sent = true;
    this.bases[held.name] = held.base;
    this.#queue({ name: held.name, text: held.text }, this.stocks.get(held.name), true);
  }

  /** `replaces` lets this edit take the place of the same control's last, if that is still waiting. */
  edit(edit, { draft = false, replaces = false } = {}) {
    this.release();
    delete this.bases[edit.name];
    this.wishes = []; // the hand has left the sliders
    this.draft = draft;
    this.#queue(edit, null, replaces);
  }

  #queue(edit, stock, replaces) {
    if (replaces && this.edits.at(-1)?.name === edit.name) this.edits.pop();
    this.edits.push(edit);
    this.stocks = new Map(stock ? [[edit.name, stock]] : []);
    this.#ask();
    this.#tellWaiting();
  }

  #heldFrame() {
    return this.held && this.#stock(this.held.element).frames[this.held.stop];
  }

  #tellWaiting() {
    const busy = Boolean(this.held) || !this.settled;
    this.listener.waiting(busy, busy && !this.#heldFrame());
  }

  refresh(pageChanged = false) {
    const frame = this.#heldFrame() || ((pageChanged || !this.held) && this.page);
    if (frame) this.listener.show(frame);
    this.#tellWaiting();
  }

  #ask() {
    if (this.asked || this.path !== this.here) return;
    // A typed edit waits to see what the edits before it do to its box.
    const nextTyped = this.edits.findIndex((edit, i) => i && edit.box);
    const edits = this.edits.splice(0, Math.min(nextTyped > 0 ? nextTyped : Infinity, MOST_EDITS));
    const urgent = edits.length > 0 || this.calling;
    const missing = urgent ? null : this.#missing();
    if (!urgent && !missing) return;
    const { link, bases, draft, files } = this;
    const request = { number: ++this.number, link, bases, draft, files, memory: this.memories[this.path], wanted: missing?.wanted };
    request.edits = edits.map(({ name, text }) => [name, text]);
    this.asked = { request, edits, urgent, stock: missing?.stock };
    this.calling = false;
    this.#send();
  }

  /** The run of stops without frames that is nearest a wished-for slider's thumb. */
  #missing() {
    for (const slider of this.wishes.filter((element) => element.isConnected)) {
      const stock = this.#stock(slider);
      const { frames } = stock;
      const near = slider.value - slider.min;
      const gaps = [frames.indexOf(null, near), frames.lastIndexOf(null, near)].filter((stop) => stop >= 0);
      if (!gaps.length || stock.failed) continue;
      let low = gaps.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0];
      let high = low;
      while (frames[low - 1] === null) low--;
      while (frames[high + 1] === null) high++;
      return { stock, wanted: [slider.dataset.slider, near, low, high] };
    }
    return null;
  }

  // A request names its own starting link, so it is safe to repeat, even to another server.
  #send(again = false) {
    window.bayesPipe.send(this.asked.request);
    clearTimeout(this.retry);
    if (again && !this.settled) this.listener.notify(["Waiting for the server. The faded numbers are out of date."]);
    this.retry = setTimeout(() => this.#send(true), RETRY_MS);
  }

  async receive(bytes) {
    const [header, body] = split(bytes);
    const packed = body.length ? await unpack(body) : null;
    if (header.path !== this.here) return; // Back was pressed before this page could open
    const unasked = header.number === null;
    const isNew = header.path !== this.path;
    if (unasked && !this.listener.accepts(header.path)) return;
    if (isNew) this.forget();
    // A page that nobody asked for follows a new connection or file. An edit must still be answered.
    if (unasked && this.asked?.urgent) return this.#send();
    if (unasked) this.asked = null;
    if (!unasked && header.number !== this.asked?.request.number) return;

    const { stock, edits = [] } = this.asked ?? {};
    clearTimeout(this.retry);
    this.asked = null;
    // A refusal that a box shows needs no notice as well.
    const shown = edits.map((edit, i) => (this.listener.judged(edit, header.refusals[i]) ? header.refusals[i] : ""));
    const notices = header.notices.filter((notice) => !shown.some((refusal) => refusal?.includes(notice)));
    if (stock) {
      for (let i = 0; i < header.count; i++) stock.frames[header.first + i] = new Frame(packed, i);
      stock.failed = !header.count;
      if (this.held) this.refresh();
    } else if (packed) {
      if (edits.length) this.memories[header.path] = header.memory;
      if (!header.reversible) this.stocks = new Map();
      Object.assign(this, { path: header.path, link: header.link, files: header.files, page: new Frame(packed) });
      if (this.held?.sent && this.settled) this.held = null;
      this.refresh(true);
      this.listener.arrived({ isNew, turned: header.turned });
    }
    if (!stock || notices.length) this.listener.notify(notices);
    this.#ask();
  }
}
