// Makes the document match a frame's elements, changing only what differs, so focus stays put.
// Every string goes in as text or as an attribute's value, never as markup.

import { Chart } from "./chart.js";
import { Sketch } from "./sketch.js";
import { BOLD } from "./wire.js";

const SVG = new Set(["svg", "path"]);
export const charts = new Set();

/** `state.held` is the slider in the hand, `state.settled` is whether no edit is under way,
 * and `state.entries` fills the boxes. */
export function render(root, frame, state) {
  patchChildren(root, [frame.pack.tree], frame, state);
  for (const chart of charts) {
    if (chart.element.isConnected) continue;
    chart.close();
    charts.delete(chart);
  }
}

function patchChildren(parent, children, frame, state) {
  const nodes = children.flatMap((child) =>
    typeof child === "string" ? frame.text(child).split(BOLD).map((text, i) => (i % 2 ? ["b", {}, text] : text)) : [child],
  );
  const olds = [...parent.childNodes].filter((old) => !old.foreign); // a refusal is not Python's to place
  nodes.forEach((node, i) => {
    const old = olds[i];
    const current = patch(old, node ?? "", frame, state);
    if (!old) parent.append(current);
    else if (current !== old) old.replaceWith(current);
  });
  for (const old of olds.slice(nodes.length)) old.remove();
}

function patch(old, node, frame, state) {
  if (typeof node === "string") {
    if (old?.nodeType !== Node.TEXT_NODE) return new Text(node);
    if (old.data !== node) old.data = node;
    return old;
  }
  if (state.held && old?.node === node) return old;
  const [name, { figure, value, ...attributes }, ...children] = node;
  if (name === "keep") {
    old?.classList?.add("kept");
    return old ?? new Text();
  }
  const identity = [name, attributes.class, attributes.key, attributes["data-slider"], attributes["data-edit"]].join();
  const element = old?.identity === identity ? old : create(name, identity);
  if (element.classList.contains("kept")) element.classList.remove("kept");
  patchAttributes(element, attributes, frame);
  if (figure) patchChart(element, figure, frame, state);
  else if (name !== "textarea") patchChildren(element, children, frame, state);
  if (value !== undefined && element !== state.held?.element) {
    const text = frame.text(value);
    if (attributes.type === "text" || name === "textarea") state.entries.fill(element, text);
    else if (name === "option" ? element.getAttribute("value") !== text : element.value !== text) element.value = text;
  }
  element.node = state.held && frame.isFixed(node) && node;
  return element;
}

function create(name, identity) {
  const space = SVG.has(name) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  return Object.assign(document.createElementNS(space, name), { identity, given: {} });
}

function patchAttributes(element, attributes, frame) {
  for (const name in { ...element.given, ...attributes }) {
    const text = frame.text(attributes[name] ?? "");
    if (text === element.given[name]) continue;
    element.given[name] = text;
    if (text) element.setAttribute(name, text);
    else element.removeAttribute(name);
  }
}

function patchChart(element, figure, frame, state) {
  element.chart ??= new Chart(element);
  const { chart } = element;
  const { description, sketch, draw } = element.dataset;
  charts.add(chart);
  chart.canvas.setAttribute("aria-label", description);
  if (sketch) {
    chart.sketch ??= new Sketch(element, (heights, draft) => state.draw(draw, heights, draft));
    chart.sketch.update(sketch, state.settled);
  } else {
    chart.sketch?.pad.remove();
    chart.sketch = null;
  }
  chart.show(figure, frame, Boolean(state.held || chart.sketch?.last));
}
