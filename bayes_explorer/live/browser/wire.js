// Reads what wire.py packs. A frame is one stop of a pack.

const VARYING = "\ue000";
const NEXT = "\ue001";
export const BOLD = "\ue002";

/** JSON, and the bytes that follow it. */
export function split(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), bytes.subarray(end)];
}

export async function unpack(packed) {
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const [tree, planes] = split(new Uint8Array(await new Response(stream).arrayBuffer()));
  return { tree, planes, texts: new Map(), tables: new Map() };
}

const FAR = 32767;

/** A point's share of the way along its axis. */
function share(code, steps) {
  if (code < -FAR) return NaN;
  return Math.abs(code) === FAR ? Math.sign(code) * 1e9 : (Math.sinh((code / steps) * Math.asinh(2)) + 2) / 4;
}

export class Frame {
  constructor(pack, stop = 0) {
    Object.assign(this, { pack, stop });
  }

  /** A list holds one value, or one for each stop. */
  pick(values) {
    return values[values.length > 1 ? this.stop : 0];
  }

  text(source) {
    if (!source.includes(VARYING)) return source;
    const { texts } = this.pack;
    if (!texts.has(source)) texts.set(source, source.split(VARYING).map((part) => part.split(NEXT)));
    return texts.get(source).map((part) => this.pick(part)).join("");
  }

  /** Whether an element reads the same at every stop. */
  isFixed(node) {
    if (!Array.isArray(node)) return !node?.includes(VARYING);
    const [name, { figure, ...attributes }, ...children] = node;
    node.fixed ??= !figure && name !== "keep" && [...Object.values(attributes), ...children].every((part) => this.isFixed(part));
    return node.fixed;
  }

  range(axis) {
    return [this.pick(axis.low), this.pick(axis.high)];
  }

  /** A trace's coordinates on an axis. */
  points([start, count, stops, steps], axis) {
    const { planes, tables } = this.pack;
    if (!tables.has(start)) {
      const bits = new Int16Array(count * stops);
      for (let i = 0, half = planes.length / 2; i < bits.length; i++) {
        const change = planes[start + i] + (planes[half + start + i] << 8);
        bits[i] = (i % stops ? bits[i - 1] : 0) + ((change >> 1) ^ -(change & 1));
      }
      tables.set(start, bits);
    }
    const [bits, [low, high], stop] = [tables.get(start), this.range(axis), stops > 1 ? this.stop : 0];
    return Array.from({ length: count }, (_, i) => low + (high - low) * share(bits[i * stops + stop], steps));
  }
}
