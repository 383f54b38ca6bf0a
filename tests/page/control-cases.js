// Keys and clicks, on the example: 18 instructions of five cycles each.
import assert from "node:assert/strict";

import { EXAMPLE } from "./value-cases.js";

export const controlCases = {
  async "keys move by cycle, instruction and call"({ workshop, browser, at }) {
    await workshop.show(["cosim", EXAMPLE]);
    const moves = [
      ["ArrowLeft", 0],
      ["ArrowRight", 1],
      ["ArrowDown", 5],
      ["ArrowRight", 6],
      ["ArrowUp", 5],
      ["ArrowUp", 0],
      ["PageDown", 5],
      ["PageDown", 15],
      ["Shift+ArrowDown", 25],
      ["PageUp", 15],
      ["End", 90],
      ["ArrowRight", 90],
      ["PageUp", 80],
      ["Shift+ArrowUp", 70],
      ["Home", 0],
    ];
    for (const [key, cycle] of moves) {
      await browser.press(key);
      assert.equal((await at()).cycle, cycle, key);
    }
  },

  async "buttons, lines, frames, the waveform and the address move the cursor"({
    workshop,
    browser,
    at,
  }) {
    workshop.make(["cosim", EXAMPLE]);
    await browser.open(workshop.page, "#cycle=12");
    assert.equal((await at()).cycle, 12);
    const clicks = [
      ["[data-key=ArrowRight]", "", 13],
      ["[data-key=PageDown]", "", 15],
      ["[data-lane=step] .middle", "T3", 2],
      [".line", "10", 10],
      [".line", "10", 45],
      [".heading", "quadruple", 30],
      [".line", "3_start", 0],
    ];
    for (const [selector, text, cycle] of clicks) {
      await browser.click(selector, text);
      assert.equal((await at()).cycle, cycle, selector);
    }
    await browser.click("#cycle");
    await browser.press("4", "2", "Enter", "ArrowRight");
    assert.equal((await at()).cycle, 43);
    assert.deepEqual(await browser.texts(".large"), [], "digits in the field are not commands");
    assert.equal((await at("nonsense")).cycle, 43);
  },

  async "panels enlarge, and the waveform zooms"({ workshop, browser }) {
    await workshop.show(["cosim", EXAMPLE]);
    await browser.press("5");
    assert.match((await browser.texts(".large h2"))[0], /^Stack/);
    await browser.press("Escape", "+");
    assert.deepEqual(await browser.texts(".large"), []);
    assert.deepEqual(await browser.texts("[data-lane=instruction] .middle"), [
      "movi r4, 21",
      "call double",
    ]);
  },

  async "play runs to the end, and the wheel zooms the calls"({ workshop, browser, at }) {
    await workshop.show(["cosim", EXAMPLE]);
    const until = async (holds) => {
      while (!(await holds())) await browser.evaluate(() => new Promise(requestAnimationFrame));
    };
    await browser.press("End", "ArrowLeft", "p");
    await until(async () => (await browser.texts("#play"))[0] === "play");
    assert.equal((await at()).cycle, 90);

    const calls = () => browser.texts(".calls rect title");
    assert.deepEqual(await calls(), [
      "_start: 91 cycles",
      "double: 10 cycles",
      "quadruple: 45 cycles",
      "double: 10 cycles",
      "double: 10 cycles",
    ]);
    for (let turn = 0; turn < 3; ++turn) await browser.wheel("#flame .view", -300);
    await until(async () => (await calls()).length === 3);
  },
};
