// The one time that every view shows.
import { lastWhere } from "./archive.js";
import { clamp } from "./draw.js";

export class Cursor {
  time = 0;

  /**
   * @param {number} length of the recording
   * @param {() => void} redraw
   */
  constructor(length, redraw) {
    this.length = length;
    this.redraw = redraw;
  }

  /** @param {number} time */
  go(time) {
    this.time = clamp(Math.floor(time), 0, this.length - 1);
    this.redraw();
  }

  /**
   * To the nearest mark in a direction; past the last one, to that end of the recording.
   * @param {Float64Array} marks sorted
   * @param {1 | -1} direction
   */
  goToMark(marks, direction) {
    const edge = direction > 0 ? this.time : this.time - 1;
    const passed = lastWhere(marks.length, (i) => marks[i] <= edge);
    this.go(direction > 0 ? (marks[passed + 1] ?? this.length) : (marks[passed] ?? 0));
  }

  /**
   * Where a view of `span` cycles should start to show the cursor, moving as little as it can.
   * @param {number} start
   * @param {number} span
   */
  follow(start, span) {
    const margin = Math.floor(span / 4);
    const near = clamp(start, this.time + margin + 1 - span, this.time - margin);
    return clamp(near, 0, this.length - span);
  }
}
