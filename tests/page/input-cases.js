// Programs and windows that could break a page: odd text, no source, depth and length.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";

import { countElements } from "./screen.js";
import { EXAMPLE, callProgram } from "./value-cases.js";
import { projectFile } from "./workshop.js";

const MARKUP = `</script><!--<script><img src=x onerror="console.log(1)">&amp;`;
const MOST_ELEMENTS = 3000;

export const inputCases = {
  async "markup in a source or its name stays text, in any encoding"({ workshop, browser }) {
    const text = `_start: movi r2, 1 # ${MARKUP}\n break # café`;
    const sources = [
      Buffer.from(text),
      Buffer.from(text, "latin1"),
      Buffer.from(`\ufeff${text.replace("\n", "\r\n")}\r\n`),
    ];
    for (const source of sources) {
      await workshop.show(["cosim", workshop.write("<img src=x>.s", source)]);
      assert.deepEqual(await browser.texts(".line .comment"), [`# ${MARKUP}`, "# café"]);
      assert.deepEqual(await browser.texts("h1, title:not(svg *), img"), [
        "<img src=x>.s",
        "<img src=x>.s",
      ]);
    }
  },

  async "an ELF file is shown as disassembly, and its symbols as text"({ workshop, browser, at }) {
    const name = `${MARKUP}\xff`;
    const placeholder = "x".repeat(name.length);
    const source = workshop.write(
      "a.s",
      `_start: call ${placeholder}\n break\n${placeholder}: ret\n`,
    );
    const elf = workshop.write("a.elf", "");
    assert.equal(workshop.run(["asm", source, "-o", elf]).status, 0);
    workshop.write(
      "a.elf",
      Buffer.from(readFileSync(elf, "latin1").replaceAll(placeholder, name), "latin1"),
    );

    rmSync(source);
    await workshop.show(["cosim", elf]);
    const { code, frames } = await at(5);
    assert.equal(code, "00000008 ret # a.s:3");
    assert.equal(frames[0][0], `${name} returns to _start+0x4`);
    assert.deepEqual(await browser.texts("img"), []);
  },

  async "an ELF file's C source is shown if it can be found"({ workshop, browser, at }) {
    const source = workshop.write("unit.s", "_start: call f\n break\nf: ret\n");
    const elf = workshop.write("unit.elf", "");
    assert.equal(workshop.run(["asm", source, "-o", elf]).status, 0);
    const bytes = readFileSync(elf, "latin1");
    const showAs = async (name, text) => {
      // As if it had been compiled in a folder that is gone.
      const path = `/${name}`.padStart(source.length, "/gone");
      workshop.write(name, text);
      workshop.write("unit.elf", Buffer.from(bytes.replaceAll(source, path), "latin1"));
      await workshop.show(["cosim", elf]);
      return (await at(5)).code;
    };
    const text = `\ufeff#include "a//b.h"\r\nint x; /* a */ int y;\r\n\treturn; // ${MARKUP}`;
    assert.equal(await showAs("unit.c", text), `3 return; // ${MARKUP}`);
    assert.deepEqual(await browser.texts(".line .comment"), ["", "", `// ${MARKUP}`]);
    assert.deepEqual(await browser.texts("#source h2 span"), ["unit.c: ret"]);
    assert.match(workshop.run(["run", elf, "--html", workshop.page]).stdout, /text of .*unit\.c\n/);

    assert.equal(await showAs("unit.c", "too\nshort\n"), "00000008 ret # unit.c:3");
    assert.equal(await showAs("secret", text), "00000008 ret # secret:3");
  },

  async "a long source and a large frame are drawn in part"({ workshop, browser, at }) {
    const body = "f: subi sp, sp, 4000\n stw ra, 3996(sp)\n addi sp, sp, 4000\n ret\n";
    await workshop.show([
      "cosim",
      workshop.write("long.s", `_start: call f\n break${"\n".repeat(50_000)}${body}`),
    ]);
    const { line, frames } = await at(15);
    assert.equal(line, 50_004);
    assert.deepEqual(
      [frames[0].length, frames[0].at(-1)],
      [25, "3fffffc 00000004 saved ra: line 2"],
    );
    assert.deepEqual(await browser.texts(".frame .more"), ["3,904 bytes more"]);
    assert.ok((await browser.evaluate(countElements)) < MOST_ELEMENTS);
  },

  // sum(10000) takes 7 instructions a level on the way down, after the 2 of _start.
  async "a window deep in a recursion has its frames, and stays small"({ workshop, browser, at }) {
    const cycle = 5 * (2 + 7 * 9000);
    await workshop.show(["cosim", callProgram("recursion"), "--window", `${cycle}:${cycle + 100}`]);
    const { depth, frames, registers } = await at();
    assert.deepEqual([depth, registers.r4], ["depth 9,001, 72,000 bytes", 1000]);
    assert.deepEqual(frames[1], [
      "sum returns to line 19",
      "3fee6c0 000003ea saved r16",
      "3fee6c4 00000040 saved ra: line 19",
    ]);
    assert.deepEqual(await browser.texts(".more"), ["and 8,978 outer frames"]);
    const deep = statSync(workshop.page).size;
    workshop.make(["cosim", callProgram("recursion"), "--window", "0:100"]);
    assert.ok(deep < statSync(workshop.page).size + 2000);

    // By default the end is shown, where frames that were made before the window come into view.
    const report = await workshop.show(["cosim", callProgram("recursion")]);
    assert.equal((await at()).cycle, report.cycles - 100_000);
    const late = await at(report.cycles - 5 * (5 + 5 * 2));
    assert.match(late.frames[0][1], /^3fffff0 00002710/);
    assert.deepEqual(
      late.frames.map((frame) => frame[2]),
      ["3fffff4 00000040 saved ra: line 19", "3fffffc 00000008 saved ra: line 5", undefined],
    );
    assert.ok((await browser.evaluate(countElements)) < MOST_ELEMENTS);
  },

  async "a recursion deeper than the monitor remembers still unwinds"({ workshop, at }) {
    const source = readFileSync(callProgram("recursion"), "utf8").replace(
      "movi    r4, 10000",
      "movia r4, 70000",
    );
    const report = await workshop.show(["run", workshop.write("deeper.s", source), "--core", "f"]);
    assert.deepEqual(
      (await at()).frames.map(([heading]) => heading),
      ["(forgotten)"],
    );
    assert.deepEqual((await at(report.cycles)).frames, [["_start"]]);
  },

  async "a window of one cycle works, and one that is too long is refused"({ workshop, at }) {
    await workshop.show(["cosim", EXAMPLE, "--window", "7:7"]);
    assert.deepEqual((await at(0)).wires, { target: "14", to_pc_temp: "8" });

    rmSync(workshop.page);
    const endless = projectFile("tests/benchmarks/programs/recursion.s");
    const { status, stderr } = workshop.run([
      "run",
      endless,
      "--max-cycles",
      "2000000",
      "--window",
      "0:1500000",
      "--html",
      workshop.page,
    ]);
    assert.deepEqual([status, existsSync(workshop.page)], [2, false]);
    assert.match(stderr, /at most 1000000 cycles/);
  },
};
