// The findings and any divergence. A click goes to the cycle.
import { Panel, find, hex, html } from "./draw.js";

/** @param {import("./recording.js").Recording["differences"]} differences */
function differenceTable(differences) {
  /** @type {(tag: string, ...cells: string[]) => HTMLElement} */
  const row = (tag, ...cells) => html("tr", "", ...cells.map((cell) => html(tag, "", cell)));
  return html(
    "table",
    "",
    row("th", "signal", "model", "RTL"),
    ...differences.map(({ signal, model, rtl }) => row("td", signal, hex(model), hex(rtl))),
  );
}

export class ProblemsView {
  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(recording, cursor) {
    this.recording = recording;
    this.cursor = cursor;
    this.entries = recording.problems.map(({ kind, cycle, time }) => {
      const inside = recording.includes(time);
      const when = ` in cycle ${cycle}${inside ? "" : ", outside this page's window"}`;
      const entry = html("button", "problem", html("b", "", kind), when);
      entry.toggleAttribute("disabled", !inside);
      entry.addEventListener("click", () => cursor.go(time));
      return entry;
    });

    const { archive } = recording;
    const remarks = archive.table("remark", "problem", "file", "line", "text");
    remarks.problem.forEach((problem, i) => {
      const file = archive.text(remarks.file[i]);
      const place = remarks.line[i] ? `${file}:${remarks.line[i]}: ` : "";
      this.entries[problem].append(
        html("p", "", html("span", "place", place), archive.text(remarks.text[i])),
      );
    });
    if (recording.differences.length)
      this.entries[0].append(differenceTable(recording.differences));
    new Panel("problems").view.append(...this.entries);
    find("#problems").hidden = this.entries.length === 0;
  }

  draw() {
    const here = this.recording.problems.map(({ time }) => time === this.cursor.time);
    this.entries.forEach((entry, i) => entry.classList.toggle("here", here[i]));
    this.entries[here.indexOf(true)]?.scrollIntoView({ block: "nearest" });
  }
}
