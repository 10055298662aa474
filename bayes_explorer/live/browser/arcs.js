// Draws the arcs that charts/arcs.py makes, as the fewest straight steps that still look curved.

const DEGREE = 6;
const PLACES = Array.from({ length: DEGREE + 1 }, (_, i) => (1 - Math.cos((Math.PI * i) / DEGREE)) / 2);
const SAG = 0.1; // pixels between a step and its arc

/** The polynomial through an arc's heights, in Newton's form. */
function polynomial(heights) {
  const terms = [...heights];
  for (let order = 1; order <= DEGREE; order++) {
    for (let i = DEGREE; i >= order; i--) terms[i] = (terms[i] - terms[i - 1]) / (PLACES[i] - PLACES[i - order]);
  }
  return (place) => {
    let sum = terms[DEGREE];
    for (let i = DEGREE - 1; i >= 0; i--) sum = sum * (place - PLACES[i]) + terms[i];
    return sum;
  };
}

/** The longest steps along a line that pass within SAG of every point that they skip. */
function thinned(xs, ys, across, up) {
  const kept = [];
  // From the last point kept, a step's direction must lie between these two, and reach as far as any.
  let [lowest, highest, reach] = [0, 0, 0];
  const keep = (i) => {
    kept.push({ x: xs[i], y: ys[i] });
    [lowest, highest, reach] = [-Infinity, Infinity, 0];
  };
  if (xs.length) keep(0);
  for (let i = 1; i < xs.length; i++) {
    const dx = (xs[i] - kept.at(-1).x) * across;
    const dy = (ys[i] - kept.at(-1).y) * up;
    const length = Math.sqrt(dx * dx + dy * dy);
    const direction = Math.atan2(dy, dx);
    if (direction < lowest || direction > highest || length < reach) {
      keep(--i);
    } else if (length > SAG) {
      lowest = Math.max(lowest, direction - SAG / length);
      highest = Math.min(highest, direction + SAG / length);
      reach = length;
    }
  }
  if (xs.length > 1) keep(xs.length - 1);
  return kept;
}

/** The part of a curve that is in view. Nothing runs far outside, where dashes would be slow. */
export function flattened({ x: edges, y: heights }, { x: [left, right], y: [bottom, top] }, width, height) {
  const [across, up] = [width / (right - left), height / (top - bottom)];
  const [xs, ys] = [[], []];
  const level = (y) => Math.min(Math.max(y, 2 * bottom - top), 2 * top - bottom);
  const add = (x, y) => {
    xs.push(x);
    ys.push(level(y));
  };
  for (let arc = 0; arc + 1 < edges.length; arc++) {
    const [start, stop] = [edges[arc], edges[arc + 1]];
    const [from, to] = [Math.max(start, left - 1 / across), Math.min(stop, right + 1 / across)];
    const nodes = heights.slice(DEGREE * arc, DEGREE * (arc + 1) + 1);
    if (!(from <= to) || nodes.some(Number.isNaN)) continue;
    if ((stop - start) * across < 0.2 || nodes.some((y) => (y - top) * up > 1e9)) {
      // Beside an infinite spike no polynomial fits, and an arc is too thin to need one.
      for (const [i, y] of nodes.entries()) add(from + (to - from) * PLACES[i], y);
      continue;
    }
    const climb = nodes.reduce((sum, y, i) => sum + Math.abs(level(y) - level(nodes[i - 1] ?? y)), 0);
    const [at, steps] = [polynomial(nodes), 32 + Math.ceil(((to - from) * across + climb * up) / 4)];
    for (let step = 0; step <= steps; step++) {
      const t = step / steps;
      const x = from + (to - from) * t * t * (3 - 2 * t); // closest at the ends, where an arc may be steep
      add(x, at((x - start) / (stop - start)));
    }
  }
  return thinned(xs, ys, across, up);
}
