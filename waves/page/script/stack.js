// The open calls as frames of labelled words, innermost first, so that addresses rise down the page.
import { NONE, lastWhere } from "./archive.js";
import { Panel, classes, counted, hex, hexWord, html } from "./draw.js";
import { instructionStart } from "./registers.js";

/** @param {number} address */
function wordAddress(address) {
  return address - (address % 4);
}

export class StackView {
  #panel = new Panel("stack");

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
    this.limits = recording.archive.table("stack", "shown_frames", "edge_bytes");
    this.words = recording.archive.table(
      "word",
      "address",
      "time",
      "value",
      "label",
      "damaged",
      "stored",
    );
  }

  /** @param {string} track */
  #now(track) {
    return this.recording.archive.track(track).at(this.cursor.time);
  }

  draw() {
    const { frames } = this.recording;
    let row = this.recording.frameRow(this.#now("innermost"));
    let bottom = this.#now("r27");
    const depth = frames.level[row];
    const stackTop = this.#now("stack_top");
    this.#panel.note.textContent = `depth ${depth.toLocaleString("en")}, ${counted(Math.max(0, stackTop - bottom), "byte")}`;

    const boxes = [];
    let level = depth;
    for (; row !== NONE && boxes.length < this.limits.shown_frames[0]; row = frames.parent[row]) {
      boxes.push(
        this.#frame(row, wordAddress(bottom), wordAddress(Math.min(frames.top[row], stackTop))),
      );
      bottom = frames.top[row];
      level = frames.level[row];
    }
    if (level > 0) boxes.push(html("div", "more", `and ${counted(level, "outer frame")}`));
    this.#panel.view.replaceChildren(...boxes);
  }

  /**
   * @param {number} row
   * @param {number} low
   * @param {number} high
   */
  #frame(row, low, high) {
    const { archive, frames } = this.recording;
    const returnsTo = archive.text(frames.returns_to[row]);
    const notes = [archive.text(frames.kind[row]), returnsTo && `returns to ${returnsTo}`];
    const heading = html(
      "div",
      "heading",
      html("b", "", archive.text(frames.name[row])),
      notes.filter(Boolean).join(", "),
    );
    heading.style.background = this.recording.colourOf(frames.name[row]);
    heading.title = heading.textContent ?? "";
    heading.addEventListener("click", () => this.cursor.go(frames.start[row]));

    const box = html("div", "frame", heading);
    const edge = this.limits.edge_bytes[0];
    for (let address = low; address < high; address += 4) {
      if (address === low + edge && address < high - edge) {
        box.append(html("div", "more", `${counted(high - edge - address, "byte")} more`));
        address = high - edge;
      }
      box.append(this.#word(address));
    }
    return box;
  }

  /** @param {number} address */
  #word(address) {
    const { words } = this;
    const { time } = this.cursor;
    const last = lastWhere(
      words.time.length,
      (i) => words.address[i] < address || (words.address[i] === address && words.time[i] <= time),
    );
    const known = words.address[last] === address && words.value[last] !== NONE;
    const changed =
      known &&
      words.stored[last] === 1 &&
      words.time[last] >= instructionStart(this.recording, time);
    const pointer = address === this.#now("r27") ? "sp" : address === this.#now("r28") ? "fp" : "";
    const label = known ? this.recording.archive.text(words.label[last]) : "";
    const line = html(
      "div",
      classes({ word: true, changed, damaged: known && words.damaged[last] === 1 }),
      html("span", "pointer", pointer),
      html("span", "address", hex(address)),
      known ? hexWord(words.value[last]) : html("span", "value zeros", "········"),
      html("span", "label", label),
    );
    line.title = label;
    return line;
  }
}
