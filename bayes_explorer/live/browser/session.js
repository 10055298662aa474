// What is on show, and the conversation with Python: one request at a time, each from a link.

import { Frame, split, unpack } from "./wire.js";

const RETRY_MS = 2500;
const MOST_EDITS = 20;

export class Session {
  number = 0;
  memories = {}; // for each page, the notes that Python's actions keep

  /** `listener` has show(frame), waiting(busy, outOfDate), notify(texts) and arrived(edits, opening, link). */
  constructor(listener) {
    this.listener = listener;
    this.forget();
  }

  /** Drops everything under way, as when the address changes behind our back. */
  forget() {
    clearTimeout(this.retry);
    Object.assign(this, { asked: null, edits: [], bases: {}, stocks: new Map(), held: null, wishes: [] });
  }

  /** The page that the address names. */
  get here() {
    const last = location.pathname.split("/").findLast(Boolean);
    return this.paths.includes(last) ? last : "";
  }

  get settled() {
    return !this.edits.length && !this.asked?.edits.length;
  }

  /** Whether a value typed for this slider is still on its way. */
  awaits(name) {
    return !(name in this.bases) && [...this.edits, ...(this.asked?.edits ?? [])].some(([other]) => other === name);
  }

  /** Resolves once the page shows every change that has been made. */
  async upToDate() {
    this.release();
    while (!this.settled) await new Promise((resolve) => setTimeout(resolve, 20));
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
    this.#queue([held.name, held.text], this.stocks.get(held.name), true);
  }

  /** `replaces` lets this edit take the place of the same control's last, if that is still waiting. */
  edit(name, text, { draft = false, replaces = false } = {}) {
    this.release();
    delete this.bases[name];
    this.wishes = []; // the hand has left the sliders
    this.draft = draft;
    this.#queue([name, text], null, replaces);
  }

  #queue(edit, stock, replaces) {
    if (replaces && this.edits.at(-1)?.[0] === edit[0]) this.edits.pop();
    this.edits.push(edit);
    this.stocks = new Map(stock ? [[edit[0], stock]] : []);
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
    const edits = this.edits.splice(0, MOST_EDITS);
    const missing = edits.length ? null : this.#missing();
    if (!edits.length && !missing) return;
    const request = { number: ++this.number, link: this.link, edits, bases: this.bases, wanted: missing?.wanted, draft: this.draft, files: this.files, memory: this.memories[this.path] };
    this.asked = { request, edits, stock: missing?.stock };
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
    const opening = header.path !== this.path;
    if (opening) this.forget();
    // A page that nobody asked for follows a new connection or file. An edit must still be answered.
    if (unasked && this.asked?.edits.length) return this.#send();
    if (unasked) this.asked = null;
    if (!unasked && header.number !== this.asked?.request.number) return;

    const { stock, edits = [] } = this.asked ?? {};
    clearTimeout(this.retry);
    this.asked = null;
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
      this.listener.arrived(edits, opening, `/${this.path}?${this.link}`);
    }
    if (!stock || header.notices.length) this.listener.notify(header.notices);
    this.#ask();
  }
}
