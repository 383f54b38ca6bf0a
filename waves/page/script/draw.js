// Elements and numbers for the views. Text only ever enters the document as text nodes.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @param {string} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {number} x
 * @param {number} y of the middle of the text
 * @param {string} text
 */
export function svgText(x, y, text, className = "") {
  return svg("text", { x, y, class: className }, text);
}

/**
 * The names whose value is true, as a class attribute.
 * @param {Record<string, boolean>} flags
 */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** A section of the page: its drawing area, and the note beside its title. */
export class Panel {
  /** @param {string} id */
  constructor(id) {
    this.view = find(`#${id} .view`);
    this.note = find(`#${id} h2 span`);
  }

  /** In pixels. `letter` is the width of a character. */
  measure() {
    const em = parseFloat(getComputedStyle(this.view).fontSize);
    return { width: this.view.clientWidth, height: this.view.clientHeight, em, letter: 0.61 * em };
  }

  /** @param {MouseEvent} event */
  pointerX(event) {
    return event.clientX - this.view.getBoundingClientRect().left;
  }
}

/** @param {number} value */
export function hex(value, digits = 1) {
  return value.toString(16).padStart(digits, "0");
}

/**
 * Eight digits, with the leading zeros faint.
 * @param {number} value
 */
export function hexWord(value) {
  const digits = hex(value);
  const word = html("span", "value", html("span", "zeros", "0".repeat(8 - digits.length)), digits);
  word.title = String(value | 0);
  return word;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @param {number} room in characters
 */
export function shortened(text, room) {
  if (text.length <= room) return text;
  return room < 3 ? "" : `${text.slice(0, Math.floor(room) - 1)}…`;
}

/**
 * @param {number} value
 * @param {number} low wins over `high`
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/**
 * The cycles to number on an axis: round ones, at least `apart` apart.
 * @param {number} from
 * @param {number} to not included
 * @param {number} apart
 */
export function* ticks(from, to, apart) {
  const power = 10 ** Math.floor(Math.log10(Math.max(apart, 1)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= apart) ?? 10);
  for (let tick = Math.ceil(from / step) * step; tick < to; tick += step) yield tick;
}
