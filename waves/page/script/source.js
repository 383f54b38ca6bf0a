// The source or the disassembly, with the current line. Only the lines in view are in the document.
import { NONE } from "./archive.js";
import { Panel, clamp, classes, html } from "./draw.js";
import { STAGES } from "./pipeline.js";

const LINE_HEIGHT = 1.45; // in em, as in the style sheet
const LONGEST_LINE = 400;
const DISASSEMBLY = 0; // its row among the files

/**
 * The indent and the gap before a comment are evened out, as the panel is narrow.
 * @param {string} line
 */
function highlightAssembly(line) {
  const parts = /^(\s*[\w.$]+:)?((?:[^#"]|"[^"]*"?)*)(.*)$/s.exec(line.slice(0, LONGEST_LINE));
  const [, label = "", code, comment] = parts ?? [];
  const indent = /^\s/.test(code) ? " ".repeat(Math.max(1, 8 - label.length)) : "";
  const words = code.trim() && `${code.trim()}  `;
  return [html("span", "label", label), indent + words, html("span", "comment", comment)];
}

/** @param {string} line */
function highlightC(line) {
  const text = line.slice(0, LONGEST_LINE).replaceAll("\t", "    ");
  const tokens = [
    ...text.matchAll(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/|\/\*(?!.*\*\/\s*\S)/g),
  ];
  const start = tokens.find(([token]) => token.startsWith("/"))?.index ?? text.length;
  return [text.slice(0, start), html("span", "comment", text.slice(start))];
}

export class SourceView {
  #panel = new Panel("source");
  #sheet = html("div", "");
  #file = NONE;
  #name = "";
  #isC = false;
  /** @type {string[]} */
  #lines = [];
  /** @type {Set<number>} */
  #linesThatRun = new Set();

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
    this.#panel.view.append(this.#sheet);
    this.#panel.view.addEventListener("scroll", () => this.#drawLines());
  }

  draw() {
    const { instructions, current } = this.recording;
    const instruction = current.at(this.cursor.time);
    if (instructions.file[instruction] !== this.#file) this.#open(instructions.file[instruction]);
    // A line of C is many instructions.
    const text = this.recording.archive.text(instructions.text[instruction]);
    this.#panel.note.textContent = this.#isC ? `${this.#name}: ${text}` : this.#name;

    const { height, em } = this.#panel.measure();
    const y = (instructions.line[instruction] - 0.5) * LINE_HEIGHT * em;
    const { view } = this.#panel;
    if (Math.abs(y - view.scrollTop - height / 2) > 0.4 * height) view.scrollTop = y - height / 2;
    this.#drawLines();
  }

  /** @param {number} file */
  #open(file) {
    const { archive, current } = this.recording;
    const files = archive.table("file", "name", "text");
    this.#file = file;
    this.#lines = archive
      .text(files.text[file])
      .replace(/\r?\n$/, "")
      .split(/\r?\n/);
    this.#linesThatRun = new Set([...new Set(current.values)].map((row) => this.#lineOf(row)));
    this.#name = archive.text(files.name[file]) || "disassembly";
    this.#isC = /\.(c|h|cc|cpp|hpp)$/.test(this.#name);
    this.#sheet.style.height = `${this.#lines.length * LINE_HEIGHT}em`;
    const digits = file === DISASSEMBLY ? 0 : String(this.#lines.length).length;
    this.#sheet.style.setProperty("--digits", `${digits + 0.5}ch`);
  }

  /**
   * NONE if it is in another file.
   * @param {number} instruction
   */
  #lineOf(instruction) {
    const { file, line } = this.recording.instructions;
    return file[instruction] === this.#file ? line[instruction] : NONE;
  }

  /** @param {number} line */
  #stagesOn(line) {
    const { archive } = this.recording;
    const fetched = archive.column("fetch.instruction");
    const held = (/** @type {string} */ stage) =>
      archive.track(`stage.${stage}`).at(this.cursor.time);
    return STAGES.filter((stage) => this.#lineOf(fetched[held(stage)]) === line).join("");
  }

  #drawLines() {
    const { recording } = this;
    const { height, em } = this.#panel.measure();
    const lineAt = (/** @type {number} */ y) =>
      clamp(
        Math.ceil((this.#panel.view.scrollTop + y) / (LINE_HEIGHT * em)),
        1,
        this.#lines.length,
      );
    const current = this.#lineOf(recording.current.at(this.cursor.time));
    const blamed = new Set(recording.problems.map(({ instruction }) => this.#lineOf(instruction)));

    const rows = [];
    for (let line = lineAt(0); line <= lineAt(height); ++line) {
      const runs = this.#linesThatRun.has(line);
      const row = html(
        "div",
        classes({ line: true, current: line === current, blamed: blamed.has(line), runs }),
        html("span", "number", this.#file === DISASSEMBLY ? "" : String(line)),
        recording.core === "f" ? html("span", "stages", this.#stagesOn(line)) : "",
        ...(this.#isC ? highlightC : highlightAssembly)(this.#lines[line - 1]),
      );
      row.style.top = `${(line - 1) * LINE_HEIGHT}em`;
      if (runs) row.addEventListener("click", () => this.#goToLine(line));
      rows.push(row);
    }
    this.#sheet.replaceChildren(...rows);
  }

  /**
   * To the next time that it runs, or else the first.
   * @param {number} line
   */
  #goToLine(line) {
    const { times, values } = this.recording.current;
    const starts = times.filter((_, i) => this.#lineOf(values[i]) === line);
    this.cursor.go(starts.find((time) => time > this.cursor.time) ?? starts[0]);
  }
}
