// Core f: what each stage holds now, over the chart of instructions against cycles.
import { NONE } from "./archive.js";
import { Panel, classes, find, hex, shortened, svg, svgText, ticks } from "./draw.js";

export const STAGES = ["F", "D", "E", "M", "A", "W"];
const STAGE_TITLES = ["Fetch", "Decode", "Execute", "Memory", "Align", "Write"];
const LABEL_LETTERS = 27;

/** @typedef {ReturnType<Panel["measure"]>} Size */
/** @typedef {{stage: string, time: number, stalled: boolean}} Cell */

export class PipelineView {
  #panel = new Panel("core");
  #start = 0;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
    this.fetches = recording.archive.table("fetch", "instruction", "flushed_at");
    this.tracks = STAGES.map((stage) => recording.archive.track(`stage.${stage}`));
    find("#core h2 b").textContent = "Pipeline";
    this.#panel.view.addEventListener("click", (event) => {
      const { left, cell } = this.#columns(this.#panel.measure());
      const x = this.#panel.pointerX(event);
      if (x >= left) cursor.go(this.#start + (x - left) / cell);
    });
  }

  draw() {
    const { recording } = this;
    const { time } = this.cursor;
    const causes = ["stall", "flush"].filter((name) => recording.textAt(name, time));
    this.#panel.note.textContent =
      time === recording.stopTime
        ? recording.status
        : causes.map((name) => `${name}: ${recording.textAt(name, time)}`).join("  ·  ");

    const size = this.#panel.measure();
    this.#panel.view.replaceChildren(
      svg(
        "svg",
        { class: "pipeline", width: size.width, height: size.height },
        ...STAGES.map((_, index) => this.#stageBox(index, size)),
        ...this.#chart(size),
      ),
    );
  }

  /** @param {Size} size */
  #columns({ width, em, letter }) {
    const left = LABEL_LETTERS * letter;
    const count = Math.max(1, Math.floor((width - left - em / 2) / (2.2 * em)));
    return { left, count, cell: (width - left - em / 2) / count };
  }

  /**
   * @param {number} index
   * @param {Size} size
   */
  #stageBox(index, { width, em, letter }) {
    const { time } = this.cursor;
    const pitch = (width - 0.4 * em) / STAGES.length;
    const middle = 0.2 * em + (index + 0.5) * pitch;
    const row = this.tracks[index].at(time);
    const empty = row === NONE;
    const text = empty ? "bubble" : this.recording.disassembly(this.fetches.instruction[row]);
    const [mnemonic, ...operands] = text.split(" ");
    const room = pitch / (0.9 * letter) - 1;
    const flushed = this.fetches.flushed_at[row] === time;
    return svg(
      "g",
      { class: classes({ "stage-box": true, empty, flushed }), "data-stage": STAGES[index] },
      svg("rect", {
        class: `stage-${STAGES[index]}`,
        x: middle - pitch / 2 + 0.2 * em,
        y: 0.4 * em,
        width: pitch - 0.4 * em,
        height: 4 * em,
        rx: 0.3 * em,
      }),
      svgText(middle, 1.2 * em, STAGE_TITLES[index], "middle dim"),
      svgText(middle, 2.45 * em, mnemonic, empty ? "middle dim" : "what middle strong"),
      svgText(middle, 3.6 * em, shortened(operands.join(" "), room), "what middle"),
    );
  }

  /**
   * The cells of each row that is in the pipeline in these cycles, in the order of fetch.
   * @param {number} end
   */
  #rows(end) {
    /** @type {Map<number, Cell[]>} */
    const rows = new Map();
    for (let time = this.#start; time < end; ++time) {
      this.tracks.forEach((track, index) => {
        const row = track.at(time);
        const cell = { stage: STAGES[index], time, stalled: track.at(time - 1) === row };
        if (row !== NONE) rows.set(row, [...(rows.get(row) ?? []), cell]);
      });
    }
    return [...rows].sort(([a], [b]) => a - b);
  }

  /** @param {Size} size */
  #chart(size) {
    const { recording } = this;
    const { time } = this.cursor;
    const { height, em, letter } = size;
    const { left, count, cell } = this.#columns(size);
    const top = 6.2 * em;
    const pitch = 1.4 * em;
    const room = Math.floor((height - top) / pitch);
    this.#start = Math.max(0, time - Math.floor(0.55 * count));
    const end = Math.min(this.#start + count, recording.length);
    const x = (/** @type {number} */ at) => left + (at - this.#start) * cell;

    const rows = this.#rows(end);
    const past = rows.filter(([, cells]) => cells[0].time <= time).length;
    const first = Math.max(0, Math.min(past + 2, rows.length) - room);
    const shapes = [svg("rect", { class: "now", x: x(time), y: top - pitch, width: cell, height })];
    const zero = recording.firstCycle;
    for (const tick of ticks(
      zero + this.#start,
      zero + end,
      ((`${zero + end}`.length + 1) * letter) / cell,
    )) {
      shapes.push(svgText(x(tick - zero + 0.5), top - pitch / 2, String(tick), "middle dim"));
    }
    rows.slice(first, first + room).forEach(([row, cells], index) => {
      const y = top + index * pitch;
      const instruction = this.fetches.instruction[row];
      const flushedAt = this.fetches.flushed_at[row];
      const label = `${hex(recording.instructions.pc[instruction], 4)} ${recording.disassembly(instruction)}`;
      shapes.push(
        svgText(
          letter,
          y + pitch / 2,
          shortened(label, LABEL_LETTERS - 2),
          classes({
            what: true,
            strong: cells.some((one) => one.time === time),
            future: cells[0].time > time,
            flushed: flushedAt !== NONE && flushedAt <= time,
          }),
        ),
      );
      for (const { stage, time: at, stalled } of cells) {
        const flushed = at === flushedAt;
        shapes.push(
          svg(
            "g",
            { class: classes({ stalled, flushed, future: at > time }) },
            svg("rect", {
              class: `stage-${stage}`,
              x: x(at) + 2,
              y: y + 1,
              width: cell - 4,
              height: pitch - 2,
              rx: 3,
            }),
            svgText(
              x(at + 0.5),
              y + pitch / 2,
              (stalled ? "–" : stage) + (flushed ? "×" : ""),
              "middle",
            ),
          ),
        );
      }
    });
    return shapes;
  }
}
