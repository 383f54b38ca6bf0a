// The five-step datapath. Registers show what they hold in this cycle, and lit wires what the
// edge that ends it will move.
import { NONE } from "./archive.js";
import {
  ALU_OUTLINE,
  BANDS,
  DIAGRAM,
  LATCHES,
  LATCH_SIZE,
  MULTIPLEXERS,
  UNITS,
  WIRES,
} from "./datapath-layout.js";
import { Panel, classes, hex, svg, svgText } from "./draw.js";

/**
 * @param {string} points
 * @param {boolean} lit
 */
function wireShape(points, lit) {
  const [[x0, y0], [x, y]] = points
    .split(" ")
    .slice(-2)
    .map((point) => point.split(",").map(Number));
  const angle = (Math.atan2(y - y0, x - x0) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  return svg(
    "g",
    { class: classes({ lit }) },
    svg("polyline", { class: "wire", points }),
    svg("polygon", {
      class: "head",
      points: lit ? "-5,0 -15,-6 -15,6" : "0,0 -11,-5 -11,5",
      transform,
    }),
  );
}

/**
 * @param {number[]} at
 * @param {string} text
 * @param {import("./draw.js").Attributes} attributes
 */
function valueTag([x, y], text, attributes) {
  const width = 12.8 * text.length + 14;
  return svg(
    "g",
    attributes,
    svg("rect", { x: x - width / 2, y: y - 14, width, height: 28, rx: 7 }),
    svgText(x, y, text, "middle"),
  );
}

/**
 * @param {string} name
 * @param {boolean} lit
 */
function unitShape(name, lit) {
  const {
    title,
    box: [x, y, width, height],
  } = UNITS[name];
  const outline =
    name === "alu"
      ? svg("polygon", { class: "unit", points: ALU_OUTLINE })
      : svg("rect", { class: "unit", x, y, width, height, rx: 6 });
  const words = title
    .split("\n")
    .map((word, i, all) =>
      svgText(x + width / 2, y + height / 2 + 24 * (i - (all.length - 1) / 2), word, "name middle"),
    );
  return svg("g", { class: classes({ block: true, lit }) }, outline, ...words);
}

export class DatapathView {
  #panel = new Panel("core");

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
  }

  draw() {
    const { recording } = this;
    const { time } = this.cursor;
    const stopped = time === recording.stopTime;
    const step = stopped && !recording.differences.length ? "" : recording.textAt("step", time);
    this.#panel.note.textContent = [
      recording.disassembly(recording.current.at(time)),
      step,
      this.#doing(),
    ]
      .filter(Boolean)
      .join("  ·  ");

    const wires = Object.entries(WIRES).map(([name, wire]) => ({
      ...wire,
      name,
      value: stopped ? NONE : recording.archive.track(`wire.${name}`).at(time),
    }));
    const litWires = wires.filter(({ value }) => value !== NONE);
    const litParts = new Set(litWires.flatMap(({ lights }) => lights));

    this.#panel.view.replaceChildren(
      svg(
        "svg",
        { class: "datapath", viewBox: `0 0 ${DIAGRAM.width} ${DIAGRAM.height}` },
        ...BANDS.map((band) =>
          svg(
            "g",
            { class: classes({ band: true, lit: band.step === step }) },
            svg("rect", { x: band.from, width: band.to - band.from, height: DIAGRAM.height }),
            svgText((band.from + band.to) / 2, 18, `${band.step} ${band.title}`, "middle"),
          ),
        ),
        svgText(DIAGRAM.width - 10, 67, "hexadecimal", "dim end"),
        ...wires.map(({ points }) => wireShape(points, false)),
        ...MULTIPLEXERS.map((points) => svg("polygon", { class: "unit", points })),
        ...litWires.map(({ points }) => wireShape(points, true)),
        ...Object.keys(UNITS).map((name) => unitShape(name, litParts.has(name))),
        ...Object.entries(LATCHES).map(([name, at]) => this.#latch(name, at, litParts.has(name))),
        ...litWires.map(({ name, tag, value, register }) =>
          valueTag(tag, register ? recording.registerNames[value] : hex(value), {
            class: "tag",
            "data-wire": name,
          }),
        ),
      ),
    );
  }

  #doing() {
    const { recording } = this;
    const { time } = this.cursor;
    if (time === recording.stopTime) return recording.status;
    if (recording.archive.track("wire.vector").at(time) !== NONE) return "exception: PC ← vector";
    return (
      recording.textAt("stall", time) || recording.textAt("transfer", time).replace("<-", " ← ")
    );
  }

  /**
   * @param {string} name
   * @param {number[]} at
   * @param {boolean} lit
   */
  #latch(name, [x, y], lit) {
    const [width, height] = LATCH_SIZE;
    const value = this.recording.archive.track(`signal.${name}`).at(this.cursor.time);
    const difference = this.recording.differenceIn(name, this.cursor.time);
    return svg(
      "g",
      {
        class: classes({ block: true, latch: true, lit, differs: !!difference }),
        "data-latch": name,
      },
      svg("rect", { class: "unit", x: x - width / 2, y: y - height / 2, width, height, rx: 3 }),
      svgText(x, y - 12, name, "name middle"),
      svgText(x, y + 12, hex(value), "value middle"),
      difference
        ? valueTag([x, y + 42], `RTL ${hex(difference.rtl)}`, { class: "tag differs" })
        : "",
    );
  }
}
