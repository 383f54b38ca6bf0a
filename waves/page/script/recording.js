// The recorded window of a run, as the views share it. Times count from its first cycle.
import { NONE } from "./archive.js";

/** @typedef {import("./archive.js").Archive} Archive */

export class Recording {
  /** @param {Archive} archive */
  constructor(archive) {
    const run = archive.table("run", "title", "core", "status", "from", "to", "last");
    this.archive = archive;
    this.title = archive.text(run.title[0]);
    this.core = archive.text(run.core[0]);
    this.status = archive.text(run.status[0]);
    this.firstCycle = run.from[0];
    this.length = run.to[0] - run.from[0] + 1;
    /** When the run stopped, which may be after the window. */
    this.stopTime = run.last[0] - run.from[0];

    this.current = archive.track("current");
    this.innermost = archive.track("innermost");
    this.instructions = archive.table("instruction", "pc", "text", "file", "line");
    this.frames = archive.table(
      "frame",
      "name",
      "kind",
      "returns_to",
      "level",
      "parent",
      "top",
      "start",
      "end",
    );
    this.subroutines = new Map([...new Set(this.frames.name)].map((name, i) => [name, i]));
    this.registerNames = Array.from(archive.column("register.name"), (name) => archive.text(name));

    const problems = archive.table("problem", "kind", "cycle", "instruction");
    this.problems = Array.from(problems.cycle, (cycle, i) => ({
      kind: archive.text(problems.kind[i]),
      cycle,
      time: this.#timeToShow(cycle - this.firstCycle, problems.instruction[i]),
      instruction: problems.instruction[i],
    }));
    const differences = archive.table("difference", "signal", "width", "model", "rtl");
    /** Between the model and the RTL, at `stopTime`. */
    this.differences = Array.from(differences.signal, (signal, i) => ({
      signal: archive.text(signal),
      width: differences.width[i],
      model: differences.model[i],
      rtl: differences.rtl[i],
    }));
  }

  /**
   * A ret that the run goes on from is shown in its last cycle, while its frame is still there.
   * @param {number} time of a finding
   * @param {number} instruction
   */
  #timeToShow(time, instruction) {
    const isRet = this.archive.text(this.instructions.text[instruction]) === "ret";
    const hasLeft = time > 0 && this.includes(time) && this.current.at(time) !== instruction;
    return isRet && hasLeft && this.current.at(time - 1) === instruction ? time - 1 : time;
  }

  /** @param {number} time */
  includes(time) {
    return time >= 0 && time < this.length;
  }

  /** @param {number} instruction a row of `instructions` */
  disassembly(instruction) {
    if (instruction === NONE) return "";
    return this.archive.text(this.instructions.text[instruction]).replace(/ +/g, " ");
  }

  /**
   * A subroutine has the same colour in every view.
   * @param {number} name of a frame
   */
  colourOf(name) {
    return `hsl(${(210 + (this.subroutines.get(name) ?? 0) * 137.5) % 360} 65% 82%)`;
  }

  /** @param {number} innermost a value of the track of that name */
  frameRow(innermost) {
    return innermost - this.archive.column("stack.first_frame")[0];
  }

  /**
   * @param {string} signal
   * @param {number} time
   */
  differenceIn(signal, time) {
    return time === this.stopTime ? this.differences.find((d) => d.signal === signal) : undefined;
  }

  /**
   * @param {string} track of texts
   * @param {number} time
   */
  textAt(track, time) {
    return this.archive.text(this.archive.track(track).at(time));
  }
}
