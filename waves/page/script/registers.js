// The general registers, with the one that the previous instruction changed picked out.
import { lastWhere } from "./archive.js";
import { Panel, classes, hex, hexWord, html } from "./draw.js";

/**
 * When the current instruction became current. What changed since is the previous one's work.
 * @param {import("./recording.js").Recording} recording
 * @param {number} time
 */
export function instructionStart({ archive }, time) {
  const starts = archive.column("instruction_starts");
  return starts[lastWhere(starts.length, (i) => starts[i] <= time)] ?? 0;
}

export class RegistersView {
  #panel = new Panel("registers");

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
    const before = Math.max(0, instructionStart(recording, time) - 1);
    this.#panel.note.textContent = "";
    this.#panel.view.replaceChildren(
      ...recording.registerNames.map((name, number) => {
        const track = recording.archive.track(`r${number}`);
        const value = track.at(time);
        const changed = value !== track.at(before);
        const differs = !!recording.differenceIn(`r${number}`, time);
        if (changed) this.#panel.note.textContent = `${name} = 0x${hex(value)} = ${value | 0}`;
        const cell = html(
          "div",
          classes({ register: true, changed, differs }),
          html("span", "name", name),
          hexWord(value),
        );
        cell.dataset.register = name;
        return cell;
      }),
    );
  }
}
