// The lanes of the waveform, the most telling first.
import { hex } from "./draw.js";

/**
 * @typedef {object} Lane
 * @property {string} name
 * @property {string} track
 * @property {(value: number) => string} format
 * @property {number} [width] in bits, if its values are numbers
 * @property {number} [rtl] what the RTL has instead, in the cycle in which the run stopped
 * @property {boolean} [differs]
 */

const DATAPATH_SIGNALS = ["PC", "PC_Temp", "RY", "RA"];
const DECODED_SIGNALS = ["step", "stall", "flush"];

/** @param {import("./recording.js").Recording} recording */
export function lanesOf(recording) {
  const { archive, frames } = recording;
  /** @type {(name: string) => Lane} */
  const words = (name) => ({
    name,
    track: name,
    format: (text) => archive.text(text).replace("<-", "←"),
  });
  /** @type {(name: string, track: string, width: number) => Lane} */
  const number = (name, track, width) => ({
    name,
    track,
    format: (value) => hex(value),
    width,
  });

  const table = archive.table("signal", "name", "width");
  const signals = Array.from(table.name, (text, i) =>
    number(archive.text(text), `signal.${archive.text(text)}`, table.width[i]),
  ).filter(({ name }) => !DECODED_SIGNALS.includes(name));
  /** @type {(pattern: RegExp) => Lane[]} */
  const matching = (pattern) => signals.filter(({ name }) => pattern.test(name));
  const differing = recording.differences.flatMap(({ signal, width, rtl }) => {
    const lane = number(signal, /^r\d+$/.test(signal) ? signal : `signal.${signal}`, width);
    return [
      { ...lane, differs: true },
      { ...lane, differs: true, name: `RTL ${signal}`, rtl },
    ];
  });

  /** @type {Lane[]} */
  const lanes = [
    {
      name: "subroutine",
      track: "innermost",
      format: (id) => archive.text(frames.name[recording.frameRow(id)]),
    },
    { name: "instruction", track: "current", format: (row) => recording.disassembly(row) },
    ...(recording.includes(recording.stopTime) ? differing : []),
    ...(recording.core === "f"
      ? [words("stall"), words("flush"), ...matching(/^instr_address/)]
      : [words("step")]),
    ...DATAPATH_SIGNALS.flatMap((name) => matching(new RegExp(`^${name}$`))),
    number("link write", "link_write", 1),
    number("ra", "r31", 32),
    number("sp", "r27", 32),
    ...matching(/^data_(address|write)/),
    ...(recording.core === "f" ? [] : [words("transfer"), words("stall")]),
    number("irq", "irq", 32),
    ...signals,
  ];
  return lanes.filter(({ name }, i) => lanes.findIndex((lane) => lane.name === name) === i);
}
