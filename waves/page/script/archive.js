// Reads what archive.cpp writes. A text or a column is decoded only when it is first needed.

export const NONE = -1;

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.offset = 0;
  }

  varint() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++];
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  sized() {
    const size = this.varint();
    this.offset += size;
    return this.bytes.subarray(this.offset - size, this.offset);
  }
}

/**
 * What is not UTF-8 was most likely saved on Windows.
 * @param {Uint8Array} bytes
 */
function decodeText(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * The last index that `holds` is true of, or NONE. It must be true up to there, and false after.
 * @param {number} length
 * @param {(index: number) => boolean} holds
 */
export function lastWhere(length, holds) {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** A value in time. */
export class Track {
  /**
   * @param {Float64Array} times
   * @param {Float64Array} values
   */
  constructor(times, values) {
    this.times = times;
    this.values = values;
  }

  /** @param {number} time */
  indexAt(time) {
    return lastWhere(this.times.length, (i) => this.times[i] <= time);
  }

  /** @param {number} time */
  at(time) {
    return this.values[this.indexAt(time)] ?? NONE;
  }

  /**
   * The stretches of one value between `from` and `to`, which is not included.
   * @param {number} from
   * @param {number} to
   */
  *stretches(from, to) {
    for (let i = this.indexAt(from), start = from; start < to; ++i) {
      const end = Math.min(this.times[i + 1] ?? to, to);
      if (end > start) yield { start, end, value: this.values[i] ?? NONE };
      start = end;
    }
  }
}

export class Archive {
  /** @type {(Uint8Array | string)[]} */
  #texts = [];
  /** @type {Map<string, {count: number, bytes: Uint8Array, values?: Float64Array}>} */
  #columns = new Map();

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const reader = new Reader(bytes);
    for (let left = reader.varint(); left > 0; --left) this.#texts.push(reader.sized());
    for (let left = reader.varint(); left > 0; --left) {
      const name = decodeText(reader.sized());
      this.#columns.set(name, { count: reader.varint(), bytes: reader.sized() });
    }
  }

  /** @param {string} base64 */
  static async unpack(base64) {
    const binary = atob(base64);
    const packed = new Uint8Array(binary.length);
    for (let i = 0; i < packed.length; ++i) packed[i] = binary.charCodeAt(i);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Archive(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  /** @param {number} number */
  text(number) {
    if (number === NONE) return "";
    const text = this.#texts[number];
    return typeof text === "string" ? text : (this.#texts[number] = decodeText(text));
  }

  /**
   * Empty if nothing was ever added to it.
   * @param {string} name
   */
  column(name) {
    const column = this.#columns.get(name);
    if (!column) return new Float64Array();
    if (!column.values) {
      const reader = new Reader(column.bytes);
      column.values = new Float64Array(column.count);
      for (let i = 0, value = NONE; i < column.count; ++i) {
        const step = reader.varint();
        value += step % 2 === 0 ? step / 2 : -(step + 1) / 2;
        column.values[i] = value;
      }
    }
    return column.values;
  }

  /** @param {string} name */
  track(name) {
    return new Track(this.column(`${name}.at`), this.column(`${name}.is`));
  }

  /**
   * @template {string} Field
   * @param {string} name
   * @param {Field[]} fields
   */
  table(name, ...fields) {
    const columns = fields.map((field) => [field, this.column(`${name}.${field}`)]);
    return /** @type {Record<Field, Float64Array>} */ (Object.fromEntries(columns));
  }
}
