// One Vega view of the Altair chart. A frame only swaps its datasets.

import { Layout } from "./layout.js";
import { loadVega } from "./streamlit.js";

const EASING_MS = 220;
const COLOURS = ["ink", "paper", "muted", "faint", "accent", "series0", "series1", "series2", "series3"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let makeView;

/** Loads the Vega that Streamlit ships, and compiles the chart once for all its views. */
export function prepareCharts({ spec, vega }) {
  if (makeView) return;
  const loading = loadVega(vega);
  let compiled;
  makeView = async (element) => {
    const { embed } = await loading;
    const options = { actions: false, renderer: "canvas", defaultStyle: false, hover: false };
    const result = await embed(element, compiled ?? spec, options);
    compiled = result.vgSpec;
    return result.view;
  };
}

/** A figure as it is at one frame's stop. */
function readFigure(figure, frame) {
  const text = (value) => (Array.isArray(value) ? value.map(text) : typeof value === "string" ? frame.text(value) : value);
  const texts = (object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, text(value)]));
  const axis = ({ title, style, ...ends }) => ({ title: text(title), style: text(style), range: frame.range(ends) });
  const traces = figure.traces.map(({ mark, look, ...tables }) => {
    const columns = Object.entries(tables).map(([name, table]) => [name, frame.points(table, figure[name[0]])]);
    if (look.arcs) return { mark, look: texts(look), arcs: Object.fromEntries(columns), points: [] };
    const points = Array.from({ length: Math.max(...columns.map(([, values]) => values.length)) }, (_, i) => {
      const point = { i };
      for (const [name, values] of columns) point[name] = values[i % values.length];
      return point;
    });
    return { mark, look: texts(look), points };
  });
  return { x: axis(figure.x), y: axis(figure.y), key: figure.key.map(texts).filter((entry) => entry.text), traces };
}

function sameRows(rows, others) {
  const same = (a, b) => a === b || (Array.isArray(a) && String(a) === String(b));
  return rows.length === others.length && rows.every((row, i) => Object.keys(row).every((key) => same(row[key], others[i][key])));
}

export class Chart {
  constructor(element) {
    this.element = element;
    this.canvas = element.appendChild(document.createElement("div"));
    this.canvas.className = "canvas";
    this.canvas.setAttribute("role", "img");
    this.visible = true;
    this.watchers = [
      new ResizeObserver(() => this.restyle()),
      new IntersectionObserver((entries) => {
        this.visible = entries.at(-1).isIntersecting;
        if (this.skipped) this.show(...this.skipped);
      }),
    ];
    for (const watcher of this.watchers) watcher.observe(element);
    makeView(this.canvas.appendChild(document.createElement("div"))).then((view) => {
      this.view = view;
      view.addEventListener("pointerover", (_, item) => this.light(item?.datum?.key));
      view.addEventListener("pointerout", () => this.light());
      document.fonts.ready.then(() => this.restyle());
      this.restyle();
    });
  }

  close() {
    for (const watcher of this.watchers) watcher.disconnect();
    cancelAnimationFrame(this.easing);
    this.view?.finalize();
  }

  /** Reads the size and colours that the style sheet gives the chart. */
  restyle() {
    const style = getComputedStyle(this.element);
    const colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
    const { clientWidth: width, clientHeight: height } = this.element;
    this.style = { width, height, colours, textSize: parseFloat(style.fontSize), font: style.fontFamily };
    this.paint();
  }

  /** Lights a bar and its row in the table beside it. */
  light(key) {
    for (const row of this.element.closest("section")?.querySelectorAll("[data-key]") ?? []) {
      row.classList.toggle("lit", row.dataset.key === String(key));
    }
    if (this.view && this.view.signal("lit") !== (key ?? -1)) this.view.signal("lit", key ?? -1).runAsync();
  }

  /** While `held`, an axis moves only if what must be seen would leave it. */
  show(figure, frame, held) {
    this.skipped = held && !this.visible ? [figure, frame, held] : null;
    if (this.skipped) return;
    const picture = readFigure(figure, frame);
    this.picture = picture;
    const need = picture.traces.find(({ mark }) => mark === "need")?.points ?? [];
    const goal = {};
    for (const name of ["x", "y"]) {
      const [low, high] = this.goal?.[name] ?? [];
      const slack = (high - low) / 1000;
      const stays = held && this.goal && !need.some((point) => point[name] < low - slack || point[name] > high + slack);
      goal[name] = stays ? this.goal[name] : picture[name].range;
    }
    if (JSON.stringify(goal) !== JSON.stringify(this.goal)) this.#easeTo(goal);
    this.paint();
  }

  #easeTo(goal) {
    const [from, began] = [this.shown, performance.now()];
    cancelAnimationFrame(this.easing);
    this.goal = goal;
    if (!from || calm.matches || !this.visible) {
      this.shown = goal;
      return;
    }
    const step = () => {
      const left = Math.max(1 - (performance.now() - began) / EASING_MS, 0) ** 3;
      const between = (name) => goal[name].map((end, i) => end + (from[name][i] - end) * left);
      this.shown = { x: between("x"), y: between("y") };
      if (!this.painted) this.paint();
      this.painted = false; // a frame of the drag may paint the next step for us
      if (left) this.easing = requestAnimationFrame(step);
      else this.paint();
    };
    this.easing = requestAnimationFrame(step);
  }

  paint() {
    const { view, picture, style } = this;
    if (!view || !picture || !style?.width) return;
    const layout = new Layout(picture, this.shown, style);
    this.layout = layout;
    const { ink, faint, paper } = style.colours;
    const signals = {
      ...{ width: layout.width, height: layout.height, padding: layout.pad, textSize: style.textSize, ink, faint, paper },
      ...{ xDomain: this.shown.x, xTicks: layout.xTicks, xStyle: picture.x.style },
      ...{ yDomain: this.shown.y, yTicks: layout.yTicks, yStyle: picture.y.style },
    };
    for (const [name, value] of Object.entries(signals)) {
      if (JSON.stringify(view.signal(name)) !== JSON.stringify(value)) view.signal(name, value);
    }
    for (const [name, rows] of Object.entries(layout.rows)) {
      if (!sameRows(rows, view.data(name))) view.data(name, rows);
    }
    this.painted = true;
    this.sketch?.place(layout);
    return view.runAsync().then(() => this.element.dispatchEvent(new Event("painted", { bubbles: true })));
  }
}
