// Turns a figure into rows for the Vega view: margins, ticks, and labels that never overlap.

import { flattened } from "./arcs.js";

const ruler = document.createElement("canvas").getContext("2d");

function ticks([low, high], count, style) {
  if (style === "none") return [];
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  let step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough * 0.999);
  if (style === "count" || style === "power") step = Math.max(step, 1);
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.min(Math.floor(high / step + 1e-6) - first + 1, 30);
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(15)) + 0);
}

/** Centres for boxes in a row: as near their wishes as they can be without touching. */
function spreadOut(wishes, widths, left, right) {
  const clumps = [];
  wishes.forEach((wish, i) => {
    let clump = { width: widths[i], starts: [wish - widths[i] / 2] };
    for (;;) {
      const mean = clump.starts.reduce((a, b) => a + b) / clump.starts.length;
      clump.start = Math.max(Math.min(mean, right - clump.width), left);
      const last = clumps.at(-1);
      if (!last || last.start + last.width <= clump.start) break;
      clumps.pop();
      const starts = [...last.starts, ...clump.starts.map((start) => start - last.width)];
      clump = { width: last.width + clump.width, starts };
    }
    clumps.push(clump);
  });
  let i = 0;
  return clumps.flatMap(({ start, starts }) =>
    starts.map(() => {
      start += widths[i];
      return start - widths[i++] / 2;
    }),
  );
}

/** The stretch of a curve from one x to another. */
function slice(curve, from, to) {
  const at = (x) => {
    const i = Math.max(curve.findIndex((point) => point.x >= x), 1);
    const [a, b] = [curve[i - 1], curve[i]];
    return { x, y: a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x || 1) };
  };
  if (curve.length < 2) return [];
  [from, to] = [Math.max(from, curve[0].x), Math.min(to, curve.at(-1).x)];
  return from < to ? [at(from), ...curve.filter(({ x }) => x > from && x < to), at(to)] : [];
}

export class Layout {
  /** `picture` is a figure read at one stop; `view` is the x and y ranges on show. */
  constructor(picture, view, { width, height, textSize, colours, font }) {
    Object.assign(this, { picture, view, textSize, colours, zoom: textSize / 13, line: textSize * 1.25 });
    this.rows = { area: [], rect: [], rule: [], backdrop: [], line: [], leader: [], dot: [], text: [] };
    ruler.font = `${textSize}px ${font}`;

    const { x, y, traces } = picture;
    const names = traces.filter(({ look }) => look.margin).flatMap(({ look }) => look.texts);
    this.yTicks = ticks(view.y, Math.max(height / (3.6 * textSize), 3), y.style);
    const digits = Math.max(4, ...this.yTicks.map((tick) => this.#digits(tick, y.style)));
    const left = names.length
      ? Math.min(Math.max(...names.map((name) => this.#measure(name))) + 14, width / 3)
      : textSize * (1.9 + 0.52 * digits);
    this.pad = { left, right: 1.5 * textSize, bottom: 3.1 * textSize, top: 0 };
    this.width = Math.max(width - left - this.pad.right, 10);

    const flags = traces.filter(({ mark }) => mark === "flag");
    this.flagLines = flags.length && (this.width < 42 * textSize ? 2 : 1);
    const keyRows = this.#arrangeKey(picture.key, width);
    this.pad.top = (keyRows + this.flagLines) * this.line + (this.flagLines ? 1.7 : 0.8) * textSize;
    this.height = Math.max(height - this.pad.top - this.pad.bottom, 10);
    const longest = Math.max(...ticks(view.x, 8, x.style).map((tick) => this.#digits(tick, x.style)), 3);
    this.xTicks = ticks(view.x, Math.min(Math.max(this.width / (textSize * (2.5 + 0.55 * longest)), 2), 10), x.style);

    this.#drawKey();
    for (const [id, trace] of traces.entries()) this.#draw(trace, id);
    this.#drawFlags(flags);
    this.#text(x.title, this.width / 2, this.height + 2.35 * textSize);
    this.#text(y.title, -left + 0.7 * textSize, this.height / 2, { angle: -90 });
  }

  /** About how many characters a tick's label has. */
  #digits(tick, style) {
    if (style === "power") return tick < -3 || tick > 6 ? 6 : Math.abs(tick) + 2;
    const shown = Number((tick * ({ percent: 100, ppm: 1e6 }[style] ?? 1)).toPrecision(13));
    const commas = Math.abs(shown) >= 1000 ? Math.log10(Math.abs(shown)) / 3 : 0;
    return Math.min(String(shown).length + commas, shown.toExponential().length + 3) + (style === "percent");
  }

  #measure(text) {
    return ruler.measureText(text).width;
  }

  #x(value) {
    return ((value - this.view.x[0]) / (this.view.x[1] - this.view.x[0])) * this.width;
  }

  #y(value) {
    return ((this.view.y[1] - value) / (this.view.y[1] - this.view.y[0])) * this.height;
  }

  #stroke({ color = "ink", opacity = 1, strokeWidth = 1, strokeDash = [] }) {
    const dashes = strokeDash.map((length) => length * this.zoom);
    return { color: this.colours[color], opacity, strokeWidth: strokeWidth * this.zoom, strokeDash: dashes };
  }

  #dot(x, y, { color, size = 50, shape = "circle", hollow }, tip) {
    const stroke = this.colours[color];
    const fill = hollow ? this.colours.paper : stroke;
    const strokeWidth = hollow && size < 12 ? 0.7 : 1.5; // a small ring keeps its centre, to show on a curve
    this.rows.dot.push({ x, y, shape, size: size * this.zoom ** 2, stroke, strokeWidth, fill, tip });
  }

  #text(text, x, y, more = {}) {
    const usual = { align: "center", angle: 0, fontWeight: "normal", color: this.colours.ink, opacity: 1 };
    if (text) this.rows.text.push({ text, x, y, ...usual, ...more });
  }

  #arrangeKey(entries, width) {
    let [x, row] = [0, 0];
    this.key = entries.map((entry) => {
      const room = this.#measure(entry.text) + 3.1 * this.textSize;
      if (x && x + room > width + this.textSize / 2) [x, row] = [0, row + 1];
      x += room;
      return { entry, row, x: x - room };
    });
    return entries.length && row + 1;
  }

  #drawKey() {
    for (const { entry, row, x: start } of this.key) {
      const [x, y] = [start - this.pad.left + 4, (row + 0.6) * this.line - this.pad.top];
      const x2 = x + 1.8 * this.textSize;
      const block = ["band", "rect"].includes(entry.mark) ? { strokeWidth: 10 } : {};
      if (entry.mark === "dot") this.#dot((x + x2) / 2, y, { ...entry, size: Math.min(entry.size, 60) });
      else this.rows.leader.push({ x, y, x2, y2: y, ...this.#stroke({ ...entry, ...block }) });
      this.#text(entry.text, x2 + 4, y, { align: "left" });
    }
  }

  #inView({ x, y }) {
    return x > -2 && x < this.width + 2 && y > -4 && y < this.height + 4;
  }

  #draw({ mark, look, points, arcs }, id) {
    const { rows, view } = this;
    const stroke = this.#stroke(look);
    const real = points.filter(({ x, y = 0 }) => !Number.isNaN(x + y));
    if (mark === "line") {
      this.curve = arcs ? flattened(arcs, view, this.width, this.height) : real;
      for (const { x, y } of this.curve) rows[look.backdrop ? "backdrop" : "line"].push({ x, y, id, ...stroke });
    } else if (mark === "band") {
      for (let i = 0; i + 1 < points.length; i += 2) {
        const part = slice(this.curve ?? [], points[i].x, points[i + 1].x);
        for (const point of part) rows.area.push({ ...point, id: `${id}.${i}`, ...stroke });
      }
    } else if (mark === "rule" || mark === "rect") {
      const shift = ((look.dx ?? 0) * this.zoom * (view.x[1] - view.x[0])) / this.width;
      const level = (y) => Math.min(Math.max(y, view.y[0]), view.y[1]);
      for (const { i, x, y, x2, y2 } of real.filter((p) => !Number.isNaN(p.x2 + p.y2))) {
        const more = { tip: look.tips?.[i], key: look.keyed ? i : null };
        rows[mark].push({ x: x + shift, x2: x2 + shift, y: level(y), y2: level(y2), ...stroke, ...more });
      }
    } else if (mark === "dot" || mark === "label") {
      // Dots in a row shrink before they would run together.
      const gap = real.length > 30 ? Math.abs(this.#x(real[1].x) - this.#x(real[0].x)) / this.zoom : Infinity;
      const size = Math.min(look.size, Math.max(gap ** 2 / 2, 8));
      for (const { i, ...point } of real) {
        const [x, y] = [this.#x(point.x), this.#y(point.y)];
        if (look.margin) this.#text(this.#fitted(look.texts[i], this.pad.left - 10), -8, y, { align: "right" });
        else if (!this.#inView({ x, y })) continue;
        else if (mark === "dot") this.#dot(x, y, { ...look, size }, look.tips?.[i]);
        else if (look.beside) this.#text(look.texts[i], x + 5, y, { align: "left" });
        else this.#text(look.texts[i], x, y + look.dy * this.zoom);
      }
    }
  }

  #fitted(text, room) {
    let shown = text;
    for (let kept = text.length - 2; kept > 2 && this.#measure(shown) > room; kept--) {
      shown = `${text.slice(0, Math.ceil(kept / 2))}…${text.slice(-Math.floor(kept / 2))}`;
    }
    return shown;
  }

  /** Markers on the curve, with their labels in a strip above it. */
  #drawFlags(traces) {
    const flags = traces
      .flatMap(({ look, points }) =>
        points.map(({ i, x, y }) => {
          const lines = this.flagLines > 1 ? look.texts[i] : [look.texts[i].join(" ")];
          return { x: this.#x(x), y: Math.max(this.#y(y), 0), lines, rank: look.ranks[i], color: look.color, shape: look.shapes[i] };
        }),
      )
      .filter((flag) => this.#inView(flag))
      .sort((a, b) => (a.color === b.color ? a.rank - b.rank : a.x - b.x));
    const widths = flags.map(({ lines }) => Math.max(...lines.map((line) => this.#measure(line))) + this.textSize);
    const centres = spreadOut(flags.map(({ x }) => x), widths, -this.pad.left, this.width + this.pad.right);
    const foot = -1.15 * this.textSize;
    const thread = this.#stroke({ color: "muted", opacity: 0.8 });
    flags.forEach(({ x, y, lines, ...look }, i) => {
      for (const [row, line] of lines.entries()) this.#text(line, centres[i], foot - (lines.length - row - 0.5) * this.line * 0.92);
      this.rows.leader.push({ x: centres[i], y: foot, x2: x, y2: 0, ...thread }, { x, y: 0, x2: x, y2: y, ...thread });
      this.#dot(x, y, { shape: look.shape, color: "ink", size: 42 });
    });
  }
}
