// What a visitor has typed stays in its box until Python accepts it, or it no longer applies.

const LONGEST_TEXT = 1_000_001; // just over Python's limit, which then names it

export class Entries {
  // For each such box: `head` and `tail`, what the first key left of Python's text; `rebased`, if
  // those have been replaced since; `edit`, while it is on its way; and `refusal` and its `note`.
  #entries = new Map();
  #notes = 0;

  /** A key is about to change a box. */
  begin(box) {
    const untouched = { head: box.value.slice(0, box.selectionStart), tail: box.value.slice(box.selectionEnd) };
    this.#entries.set(box, { ...(this.#entries.get(box) ?? untouched), edit: null });
  }

  /** The edit that enters a box's text. */
  enter(box) {
    const edit = { name: box.dataset.edit, text: box.value.slice(0, LONGEST_TEXT), box };
    this.#entries.set(box, { ...this.#entries.get(box), edit, rebased: false });
    return edit;
  }

  /** Whether a box holds new text for which the browser, since a script set it, sends no change. */
  isUnsent(box) {
    const entry = this.#entries.get(box);
    return Boolean(entry?.rebased && !entry.edit);
  }

  /** Python's verdict on an edit. Returns whether its box is there to show a refusal. */
  judge(edit, refusal) {
    const entry = this.#entries.get(edit.box);
    if (!entry || !edit.box.isConnected) return false;
    Object.assign(entry, { refusal, head: "", tail: "" });
    if (entry.edit !== edit) return true; // more has been typed since
    entry.edit = null;
    if (!refusal) this.#drop(edit.box);
    return true;
  }

  /** The focus has left a box, perhaps with nothing new in it. */
  leave(box) {
    const entry = this.#entries.get(box);
    if (entry && !entry.edit && !entry.refusal) this.abandon(box);
  }

  /** Puts Python's text back in a box. Returns whether it held anything else. */
  abandon(box) {
    if (!this.#entries.has(box)) return false;
    this.#drop(box);
    box.value = box.known ?? box.value;
    return true;
  }

  abandonAll() {
    for (const box of this.#entries.keys()) this.abandon(box);
  }

  /** Python's text for a box. Keys that were pressed too early apply to it, not to the old text. */
  fill(box, text) {
    const entry = this.#entries.get(box);
    const changed = text !== box.known;
    box.known = text;
    if (entry?.refusal && changed && !entry.edit) this.#drop(box);
    else if (entry && changed) rebase(box, entry, text);
    if (!this.#entries.has(box) && box.value !== text) box.value = text;
  }

  /** Shows each refusal under its box. */
  annotate() {
    for (const [box, entry] of this.#entries) {
      if (!box.isConnected) this.#drop(box);
      else if (entry.refusal !== entry.note?.textContent) {
        unmark(box, entry);
        if (entry.refusal) mark(box, entry, `refusal-${++this.#notes}`);
      }
    }
  }

  #drop(box) {
    unmark(box, this.#entries.get(box));
    this.#entries.delete(box);
  }
}

function rebase(box, entry, text) {
  const { head = "", tail = "" } = entry;
  if (!(head || tail) || !box.value.startsWith(head) || !box.value.endsWith(tail)) return;
  const typed = box.value.slice(head.length, box.value.length - tail.length);
  Object.assign(entry, head ? { head: text, tail: "" } : { tail: text }, { rebased: true });
  box.value = entry.head + typed + entry.tail;
  box.selectionStart = box.selectionEnd = entry.head.length + typed.length;
  if (entry.edit) entry.edit.text = box.value;
}

function mark(box, entry, id) {
  entry.note = Object.assign(document.createElement("p"), { id, className: "refusal", textContent: entry.refusal, foreign: true });
  entry.note.setAttribute("role", "alert");
  box.setAttribute("aria-invalid", "true");
  box.setAttribute("aria-describedby", id);
  (box.closest(".slider, .field") ?? box).after(entry.note);
  entry.note.scrollIntoView({ block: "nearest" });
}

function unmark(box, entry) {
  entry.note?.remove();
  entry.note = null;
  box.removeAttribute("aria-invalid");
  box.removeAttribute("aria-describedby");
}
