// The cycles round the cursor. Only the lanes in view are drawn, or even decoded.
import { NONE } from "./archive.js";
import { Panel, clamp, classes, html, shortened, svg, svgText, ticks } from "./draw.js";
import { lanesOf } from "./lanes.js";

const LANE_HEIGHT = 1.5; // in em
const NAME_LETTERS = 14;
const VALUE_LETTERS = 10;
const [FEWEST_CYCLES, MOST_CYCLES] = [5, 640];

/**
 * Neighbouring addresses differ at their end.
 * @param {string} digits
 * @param {number} room in characters
 */
function lastDigits(digits, room) {
  if (digits.length <= room) return digits;
  return room < 3 ? "" : `…${digits.slice(1 - Math.floor(room))}`;
}

export class WaveformView {
  #panel = new Panel("waveform");
  #picture = svg("svg", { class: "waves" });
  #start = 0;
  #left = 0;
  #cycleWidth = 1;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
    this.lanes = lanesOf(recording);
    this.span = recording.core === "f" ? 10 : 20;

    const sheet = html("div", "", this.#picture);
    sheet.style.height = `${(this.lanes.length + 2) * LANE_HEIGHT}em`;
    const { view, note } = this.#panel;
    note.textContent = "hexadecimal; scroll for more signals";
    view.append(sheet);
    view.addEventListener("scroll", () => this.draw());
    view.addEventListener("click", (event) => {
      const x = this.#panel.pointerX(event) - this.#left;
      if (x >= 0) cursor.go(this.#start + x / this.#cycleWidth);
    });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.span = clamp(this.span * factor, FEWEST_CYCLES, MOST_CYCLES);
    this.draw();
  }

  /** @param {number} time */
  #x(time) {
    return this.#left + (time - this.#start) * this.#cycleWidth;
  }

  draw() {
    const { recording, cursor } = this;
    const { width, height, em, letter } = this.#panel.measure();
    const pitch = LANE_HEIGHT * em;
    this.#start = cursor.follow(this.#start, this.span);
    this.#left = (NAME_LETTERS + VALUE_LETTERS) * letter;
    this.#cycleWidth = (width - this.#left - letter) / this.span;
    const end = Math.min(this.#start + this.span, recording.length);

    const shapes = [
      svg("rect", { class: "now", x: this.#x(cursor.time), width: this.#cycleWidth, height }),
    ];
    const zero = recording.firstCycle;
    const apart = ((`${zero + end}`.length + 1.5) * letter) / this.#cycleWidth;
    for (const tick of ticks(zero + this.#start, zero + end, apart)) {
      const x = this.#x(tick - zero);
      shapes.push(
        svg("line", { class: "grid", x1: x, x2: x, y2: height }),
        svgText(x + this.#cycleWidth / 2, pitch / 2, String(tick), "middle dim"),
      );
    }
    const first = Math.round(this.#panel.view.scrollTop / pitch);
    this.lanes.slice(first, first + Math.floor(height / pitch) - 1).forEach((lane, index) => {
      shapes.push(this.#lane(lane, end, (index + 1.5) * pitch, 0.4 * pitch, letter));
    });
    for (const { time } of recording.problems.filter(
      (one) => one.time >= this.#start && one.time < end,
    )) {
      shapes.push(
        svg("line", { class: "marker", x1: this.#x(time), x2: this.#x(time), y2: height }),
      );
    }
    this.#picture.setAttribute("width", String(width));
    this.#picture.setAttribute("height", String(height));
    this.#picture.replaceChildren(...shapes);
  }

  /**
   * @param {import("./lanes.js").Lane} lane
   * @param {number} end
   */
  #stretches({ track, rtl }, end) {
    const { archive, stopTime } = this.recording;
    const replaced = rtl !== undefined && end > stopTime;
    const stretches = [...archive.track(track).stretches(this.#start, replaced ? stopTime : end)];
    return replaced ? [...stretches, { start: stopTime, end, value: rtl }] : stretches;
  }

  /**
   * @param {import("./lanes.js").Lane} lane
   * @param {number} end
   * @param {number} y of its middle
   * @param {number} swing from there to the high level
   * @param {number} letter
   */
  #lane(lane, end, y, swing, letter) {
    const { time } = this.cursor;
    const texts = [];
    let path = "";
    for (const { start, end: stop, value } of this.#stretches(lane, end)) {
      const [x0, x1] = [this.#x(start), this.#x(stop)];
      if (value === NONE) {
        path += `M${x0} ${y}H${x1}`;
        continue;
      }
      const text = lane.format(value);
      if (start <= time && time < stop) {
        const room = NAME_LETTERS + VALUE_LETTERS - 3 - lane.name.length;
        texts.push(svgText(this.#left - letter, y, shortened(text, room), "value end strong"));
      }
      if (lane.width === 1) {
        path += `M${x0} ${y + swing}${value ? `V${y - swing}H${x1}V${y + swing}` : `H${x1}`}`;
        continue;
      }
      const slope = Math.min(2, (x1 - x0) / 2);
      path += `M${x0} ${y}l${slope} ${-swing}H${x1 - slope}L${x1} ${y}l${-slope} ${swing}H${x0 + slope}Z`;
      const fitting = (lane.width ? lastDigits : shortened)(text, (x1 - x0 - 2) / letter);
      if (fitting) texts.push(svgText((x0 + x1) / 2, y, fitting, "middle"));
    }
    return svg(
      "g",
      { class: classes({ lane: true, differs: !!lane.differs }), "data-lane": lane.name },
      svg("path", { class: classes({ trace: true, bit: lane.width === 1 }), d: path }),
      svgText(letter, y, lane.name, "dim"),
      ...texts,
    );
  }
}
