// Values at known cycles. They come from docs/datapath.md, docs/timing.md and the programs' text.
import assert from "node:assert/strict";

import { projectFile } from "./workshop.js";

export const EXAMPLE = projectFile("examples/call_and_return.s");
export const callProgram = (name) => projectFile(`testbench/programs/calls/${name}.s`);
const INTERRUPTED = projectFile("testbench/programs/interrupted_calls.s");
const KEY_PRESS = ["--input", projectFile("testbench/programs/interrupted_calls.toml")];

export const valueCases = {
  async "the datapath lights each step of call and ret"({ workshop, at }) {
    await workshop.show(["cosim", EXAMPLE]);
    const steps = [
      [5, 4, { fetch_address: "4", fetched: "140", incremented: "8" }, { PC: "4" }],
      [6, 4, {}, { PC: "8", IR: "140" }],
      [7, 4, { target: "14", to_pc_temp: "8" }, { PC: "8" }],
      [8, 4, { link: "8" }, { PC: "14", PC_Temp: "8" }],
      [9, 4, { register_c: "ra", written: "8" }, { RY: "8" }],
      [11, 10, { register_a: "r4", register_b: "r4", read_a: "15", read_b: "15" }, {}],
      [12, 10, { alu_a: "15", alu_b: "15", result: "2a" }, { RA: "15", RB: "15" }],
      [13, 10, { rz_to_ry: "2a" }, { RZ: "2a" }],
      [16, 11, { register_a: "ra", read_a: "8" }, { PC: "1c" }],
      [17, 11, { ra_to_pc: "8" }, { RA: "8" }],
      [18, 11, {}, { PC: "8" }],
      [37, 16, { alu_a: "3fffffc", immediate: "0", result: "3fffffc", to_rm: "10" }, {}],
      [38, 16, { data_address: "3fffffc", stored: "10" }, { RM: "10" }],
      [63, 19, { data_address: "3fffffc", loaded: "10" }, {}],
    ];
    for (const [cycle, line, wires, latches] of steps) {
      const screen = await at(cycle);
      assert.deepEqual([screen.cycle, screen.line, screen.wires], [cycle, line, wires]);
      assert.deepEqual(screen.latches, { ...screen.latches, ...latches });
    }
    assert.equal((await at(7)).caption, "call double · T3 · PC ← target");
    const [writing, written] = [await at(9), await at(10)];
    assert.deepEqual([writing.lanes["link write"], writing.registers.ra], ["1", 0x0a000100]);
    assert.deepEqual([written.lanes["link write"], written.registers.ra], ["0", 8]);
    assert.deepEqual([written.lanes.subroutine, written.lanes.PC], ["double", "14"]);
  },

  async "a wire is dark until its value is there"({ workshop, at }) {
    await workshop.show(["cosim", EXAMPLE, "--core", "e"]);
    assert.deepEqual((await at(13)).wires, { register_a: "r4", register_b: "r4" });
    assert.equal((await at(14)).wires.read_a, "15");
    await workshop.show(["cosim", EXAMPLE, "--wait-states", "2"]);
    const waiting = await at(1);
    assert.deepEqual(waiting.wires, { fetch_address: "0" });
    assert.match(waiting.caption, /T1 · bus wait/);
    assert.equal((await at(2)).wires.incremented, "4");
  },

  async "a branch lights its target only if taken, and a trap its vector"({ workshop, at }) {
    const source = `.section .exceptions, "ax"\n break\n.text\n_start: bne r0, r0, on\n beq r0, r0, on\n nop\non: trap`;
    await workshop.show(["cosim", workshop.write("jumps.s", source)]);
    assert.equal((await at(2)).wires.target, undefined);
    assert.equal((await at(7)).wires.target, "30");
    assert.deepEqual((await at(12)).wires, { vector: "20", to_pc_temp: "34" });
    assert.deepEqual((await at(14)).wires, { register_c: "ea", written: "34" });
    assert.deepEqual((await at(15)).frames, [["0x00000020 exception"], ["_start"]]);
  },

  async "the pipeline shows a call's flush"({ workshop, browser, at }) {
    await workshop.show(["cosim", EXAMPLE, "--core", "f"]);
    const decoding = await at(3);
    assert.deepEqual(decoding.stages, {
      F: "mov r4, r2",
      D: "call double",
      E: "movi r4, 21",
      M: "",
      A: "",
      W: "",
    });
    assert.equal(decoding.caption, "flush: direct jump");
    assert.deepEqual(await browser.texts(".pipeline text.flushed"), ["0008 mov r4, r2"]);
    const { stages, registers } = await at(7);
    assert.deepEqual([stages.W, stages.A, registers.ra], ["call double", "", 8]);
  },

  async "the stack has a labelled frame for each call, on every core"({ workshop, browser, at }) {
    for (const core of ["step", "e", "f"]) {
      const report = await workshop.show(["cosim", callProgram("tail_call_frame"), "--core", core]);
      const outer = [
        ["A returns to line 5", "3fffff8 00000000 saved fp", "3fffffc 00000004 saved ra: line 5"],
        ["_start"],
      ];
      await browser.click(".calls text", "twice");
      assert.deepEqual((await at()).frames, [
        ["twice returns to line 27"],
        ["B returns to line 16", "3fffff0 03fffff8 saved fp", "3fffff4 00000030 saved ra: line 16"],
        ...outer,
      ]);
      await browser.click(".calls text", "C");
      assert.deepEqual((await at()).frames, [["C tail call, returns to line 16"], ...outer]);
      assert.deepEqual(Object.values((await at(report.cycles)).registers), report.registers);
    }
  },

  async "a window shows what the whole run shows in the same cycles"({ workshop, at }) {
    const state = async (cycle) => {
      const { line, wires, latches, stages, registers, frames } = await at(cycle);
      return { cycle, line, wires, latches, stages, registers, frames };
    };
    for (const core of ["step", "f"]) {
      const words = ["cosim", INTERRUPTED, ...KEY_PRESS, "--core", core, "--wait-states", "random"];
      const { cycles } = await workshop.show(words);
      let from = 0;
      while (from < cycles && (await at(from)).lanes.subroutine !== "count_key") from += 10;
      const whole = [];
      for (let cycle = from; cycle <= from + 60; cycle += 3) whole.push(await state(cycle));
      assert.match(whole[0].frames[1][0], /handler exception/);

      await workshop.show([...words, "--window", `${from}:${from + 60}`]);
      for (const expected of whole) assert.deepEqual(await state(expected.cycle), expected);
    }
  },

  async "a finding is shown first, and a click goes back to it"({ workshop, browser, at }) {
    const { findings } = await workshop.show(["cosim", callProgram("overwritten_return")]);
    assert.equal((await at()).cycle, findings[0].cycle);
    await browser.press("Home");
    await browser.click(".problem b", "return-address-overwritten");
    const screen = await at();
    assert.equal(screen.cycle, findings[0].cycle);
    assert.equal(screen.frames[0].at(-1), "3fffffc 00000058 overwritten ra");
    assert.deepEqual(await browser.texts(".line.blamed .number"), ["16"]);

    await workshop.show(["cosim", callProgram("nested_unsaved")]);
    const lost = await at();
    assert.deepEqual([lost.line, lost.frames[0]], [20, ["B returns to line 13"]]);
    await workshop.show(["cosim", callProgram("nested_unsaved"), "--window", "0:10"]);
    assert.match((await browser.texts(".problem:disabled"))[0], /cycle 45, outside/);
  },

  async "a ret that the run goes on from is shown with its frame"({ workshop, at }) {
    const source = workshop.write("a.s", "_start: call f\n nop\n break\nf: movi r16, 1\n ret\n");
    for (const core of ["step", "e", "f"]) {
      await workshop.show(["cosim", source, "--core", core]);
      const { line, frames } = await at();
      assert.deepEqual([line, frames[0][0]], [5, "f returns to line 2"]);
    }
  },

  async "a divergence shows both values"({ workshop, browser, planted, at }) {
    await workshop.show(["cosim", EXAMPLE], {
      command: planted,
      env: { PLANTED: "link_off_by_four" },
    });
    await browser.press("Home", "f");
    const { cycle, line, lanes } = await at();
    assert.deepEqual([cycle, line, lanes.RY, lanes["RTL RY"]], [9, 4, "8", "c"]);
    assert.deepEqual(await browser.texts(".problem td"), ["RY", "8", "c"]);
    assert.deepEqual(await browser.texts(".latch.differs text"), ["RY", "8", "RTL c"]);
    assert.equal((await at(8)).lanes["RTL RY"], "15");
  },
};
