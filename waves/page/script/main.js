// Unpacks the recording and sets the views on one cursor.
import { Archive } from "./archive.js";
import { Controls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { DatapathView } from "./datapath.js";
import { counted, find } from "./draw.js";
import { FlameView } from "./flame.js";
import { PipelineView } from "./pipeline.js";
import { ProblemsView } from "./problems.js";
import { Recording } from "./recording.js";
import { RegistersView } from "./registers.js";
import { SourceView } from "./source.js";
import { StackView } from "./stack.js";
import { WaveformView } from "./waveform.js";

/** @param {Recording} recording */
function summaryOf({ core, status, firstCycle, length, stopTime }) {
  const whole = firstCycle === 0 && stopTime < length;
  const shown = whole ? "" : ` · showing ${firstCycle} to ${firstCycle + length - 1}`;
  return `core ${core} · ${status} after ${counted(firstCycle + stopTime, "cycle")}${shown}`;
}

async function main() {
  const recording = new Recording(await Archive.unpack(find("#data").textContent ?? ""));
  document.title = find("#title").textContent = recording.title;
  find("#summary").textContent = find("#about").title = summaryOf(recording);

  const cursor = new Cursor(recording.length, () => views.forEach((view) => view.draw()));
  const waveform = new WaveformView(recording, cursor);
  const CoreView = recording.core === "f" ? PipelineView : DatapathView;
  /** @type {{draw(): void}[]} */
  const views = [ProblemsView, RegistersView, StackView, SourceView, CoreView, FlameView].map(
    (View) => new View(recording, cursor),
  );
  const controls = new Controls(recording, cursor, waveform);
  views.push(waveform, controls);
  controls.start();
  document.body.dataset.ready = "";
}

main().catch((error) => {
  find("#summary").textContent = `This page cannot be shown: ${error}`;
  throw error;
});
