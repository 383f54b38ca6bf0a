// The call tree against time. However many calls there are, the picture has only so many shapes:
// levels are thinned out to fit, and a call that would add no pixel is left out.
import { Panel, clamp, counted, shortened, svg, svgText, ticks } from "./draw.js";

const THINNEST_ROW = 2; // pixels
const NARROWEST_VIEW = 20; // cycles

export class FlameView {
  #panel = new Panel("flame");
  #start = 0;
  #drawn = "";
  #marker = svg("rect", { class: "cursor", height: "100%" });

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
    this.span = recording.length;

    const { view } = this.#panel;
    const timeAt = (/** @type {MouseEvent} */ event) =>
      this.#start + (this.#panel.pointerX(event) / view.clientWidth) * this.span;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      view.addEventListener(type, (event) => {
        if (event.buttons === 1) cursor.go(timeAt(event));
      });
    }
    view.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#zoom(timeAt(event), Math.exp(clamp(event.deltaY / 300, -0.5, 0.5)));
      },
      { passive: false },
    );
  }

  /**
   * @param {number} about the time that stays where it is
   * @param {number} factor
   */
  #zoom(about, factor) {
    const { length } = this.recording;
    const span = Math.min(length, Math.max(NARROWEST_VIEW, this.span * factor));
    this.#start = clamp(about - ((about - this.#start) * span) / this.span, 0, length - span);
    this.span = span;
    this.#paint();
  }

  draw() {
    const { time } = this.cursor;
    if (time + 1 <= this.#start || time >= this.#start + this.span) {
      this.#start = clamp(time - this.span / 2, 0, this.recording.length - this.span);
    }
    this.#paint();
  }

  #paint() {
    const size = this.#panel.measure();
    const x = (/** @type {number} */ time) => ((time - this.#start) / this.span) * size.width;
    const wanted = JSON.stringify([size, this.#start, this.span]);
    if (wanted !== this.#drawn) {
      this.#drawn = wanted;
      const picture = svg("svg", { class: "calls", width: size.width, height: size.height });
      this.#addCalls(picture, size, x);
      this.#addAxis(picture, size, x);
      picture.append(this.#marker);
      this.#panel.view.replaceChildren(picture);
    }
    this.#marker.setAttribute("x", String(x(this.cursor.time)));
    this.#marker.setAttribute("width", String(size.width / this.span));
  }

  /**
   * @param {SVGElement} picture
   * @param {ReturnType<Panel["measure"]>} size
   * @param {(time: number) => number} x
   */
  #addAxis(picture, { em, letter, width }, x) {
    const { firstCycle, length, problems } = this.recording;
    const room = (`${firstCycle + length}`.length + 6) * letter;
    const from = firstCycle + this.#start;
    for (const tick of ticks(
      from,
      from + this.span * (1 - room / width / 2),
      (room / width) * this.span,
    )) {
      const at = x(tick - firstCycle);
      picture.append(
        svg("path", { d: `M${at} 0v${1.2 * em}`, stroke: "#a9b2be" }),
        svgText(at + 3, 0.65 * em, String(tick), "dim"),
      );
    }
    for (const { time } of problems) {
      picture.append(svg("line", { class: "marker", x1: x(time), x2: x(time), y2: "100%" }));
    }
  }

  /** The frames in view, in the order of their start, and the levels that they span. */
  #visible() {
    const { start, end, level } = this.recording.frames;
    const rows = [];
    let [lowest, highest] = [Infinity, 0];
    for (let row = 0; row < start.length && start[row] < this.#start + this.span; ++row) {
      if (end[row] <= this.#start) continue;
      rows.push(row);
      lowest = Math.min(lowest, level[row]);
      highest = Math.max(highest, level[row]);
    }
    return { rows, lowest, highest };
  }

  /**
   * @param {SVGElement} picture
   * @param {ReturnType<Panel["measure"]>} size
   * @param {(time: number) => number} x
   */
  #addCalls(picture, { width, height, em, letter }, x) {
    const { archive, frames } = this.recording;
    const { rows, lowest, highest } = this.#visible();
    const top = 1.3 * em;
    const levels = highest - lowest + 1;
    const stride = Math.ceil(levels / Math.max(1, (height - top) / THINNEST_ROW));
    const pitch = Math.min(1.7 * em, (height - top) / Math.ceil(levels / stride));
    this.#panel.note.textContent = `depth ${lowest.toLocaleString("en")} to ${highest.toLocaleString("en")}; drag to move, wheel to zoom, 6 to enlarge`;

    /** @type {Map<number, string>} the small ones, as one path for each subroutine */
    const paths = new Map();
    /** @type {number[]} */
    const reached = [];
    for (const row of rows) {
      const line = (frames.level[row] - lowest) / stride;
      const left = Math.max(0, Math.floor(x(frames.start[row])));
      const right = Math.min(width, Math.max(left + 1, Math.floor(x(frames.end[row]))));
      if (!Number.isInteger(line) || right <= reached[line]) continue;
      reached[line] = right;

      const [name, y, across] = [frames.name[row], top + line * pitch, right - left];
      if (pitch < 0.85 * em || across < letter + 2) {
        const drawn = across > 3 ? across - 1 : across;
        paths.set(
          name,
          `${paths.get(name) ?? ""}M${left} ${y}h${drawn}v${pitch > 4 ? pitch - 1 : pitch}h${-drawn}z`,
        );
        continue;
      }
      const title = `${archive.text(name)}: ${counted(frames.end[row] - frames.start[row], "cycle")}`;
      picture.append(
        svg(
          "rect",
          { x: left, y, width: across, height: pitch, rx: 2, fill: this.recording.colourOf(name) },
          svg("title", {}, title),
        ),
        svgText(left + 3, y + pitch / 2, shortened(archive.text(name), (across - 4) / letter)),
      );
    }
    for (const [name, d] of paths) {
      picture.append(
        svg(
          "path",
          { d, fill: this.recording.colourOf(name) },
          svg("title", {}, archive.text(name)),
        ),
      );
    }
  }
}
