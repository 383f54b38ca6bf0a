// Keys, the buttons that stand for them, the cycle field and the address's #cycle=N.
import { find } from "./draw.js";

const PANELS = ["source", "core", "waveform", "registers", "stack", "flame"];
const PLAY_MILLISECONDS = 600;

export class Controls {
  #field = /** @type {HTMLInputElement} */ (find("#cycle"));
  #player = 0;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./cursor.js").Cursor} cursor
   * @param {import("./waveform.js").WaveformView} waveform
   */
  constructor(recording, cursor, waveform) {
    this.recording = recording;
    this.cursor = cursor;
    this.problemTimes = recording.problems
      .map(({ time }) => time)
      .filter((time) => recording.includes(time))
      .sort((a, b) => a - b);
    const instructions = recording.archive.column("instruction_starts");
    const calls = recording.archive.column("call_starts");

    /** @type {Record<string, (() => void) | undefined>} */
    this.actions = {
      ArrowLeft: () => cursor.go(cursor.time - 1),
      ArrowRight: () => cursor.go(cursor.time + 1),
      ArrowUp: () => cursor.goToMark(instructions, -1),
      ArrowDown: () => cursor.goToMark(instructions, 1),
      PageUp: () => cursor.goToMark(calls, -1),
      PageDown: () => cursor.goToMark(calls, 1),
      Home: () => cursor.go(0),
      End: () => cursor.go(recording.length),
      f: () =>
        cursor.go(
          this.problemTimes.find((time) => time > cursor.time) ??
            this.problemTimes[0] ??
            cursor.time,
        ),
      p: () => this.#play(!this.#player),
      "+": () => waveform.zoom(0.5),
      "=": () => waveform.zoom(0.5),
      "-": () => waveform.zoom(2),
      "?": () => find("#help").toggleAttribute("hidden"),
      Escape: () => {
        find("#help").hidden = true;
        this.#enlarge("");
      },
      ...Object.fromEntries(PANELS.map((id, i) => [i + 1, () => this.#enlarge(id)])),
    };
    this.#field.style.width = `${String(recording.firstCycle + recording.length).length + 2}ch`;
    this.#listen();
  }

  #listen() {
    document.addEventListener("keydown", (event) => this.#onKey(event));
    for (const button of document.querySelectorAll("button")) {
      const action = this.actions[button.dataset.key ?? ""];
      if (action) button.addEventListener("click", action);
    }
    for (const { id } of document.querySelectorAll("section")) {
      find(`#${id} h2`).addEventListener("click", () => this.#enlarge(id));
    }
    this.#field.addEventListener("focus", () => this.#field.select());
    this.#field.addEventListener("change", () => {
      this.#field.blur();
      this.#goToCycle(this.#field.value.replaceAll(",", "").trim(), this.cursor.time);
    });
    window.addEventListener("hashchange", () => this.start());
    window.addEventListener("resize", () => this.cursor.redraw());
  }

  /** Goes where the address says, or else to the first problem. */
  start() {
    this.#goToCycle(location.hash.replace("#cycle=", ""), this.problemTimes[0] ?? 0);
  }

  draw() {
    this.#field.value = String(this.recording.firstCycle + this.cursor.time);
  }

  /**
   * @param {string} text
   * @param {number} otherwise the time to go to if that is no number
   */
  #goToCycle(text, otherwise) {
    this.cursor.go(/^\d+$/.test(text) ? Number(text) - this.recording.firstCycle : otherwise);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target === this.#field) {
      if (event.key === "Enter" || event.key === "Escape") this.#field.blur();
      return;
    }
    let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.shiftKey) key = key.replace(/Arrow(Up|Down)/, "Page$1");
    const action = this.actions[key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {boolean} on */
  #play(on) {
    clearInterval(this.#player);
    find("#play").textContent = on ? "pause" : "play";
    const advance = () => {
      this.cursor.go(this.cursor.time + 1);
      if (this.cursor.time === this.recording.length - 1) this.#play(false);
    };
    this.#player = on ? setInterval(advance, PLAY_MILLISECONDS) : 0;
  }

  /** @param {string} id of a panel; the one that is large already goes back to its place */
  #enlarge(id) {
    for (const section of document.querySelectorAll("section")) {
      section.classList.toggle("large", section.id === id && !section.classList.contains("large"));
    }
    this.cursor.redraw();
  }
}
