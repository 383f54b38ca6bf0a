// node page-test.js N2SIM N2SIM_PLANTED
import assert from "node:assert/strict";
import { test } from "node:test";

import { controlCases } from "./control-cases.js";
import { inputCases } from "./input-cases.js";
import { readScreen } from "./screen.js";
import { valueCases } from "./value-cases.js";
import { Workshop } from "./workshop.js";

const [n2sim, planted] = process.argv.slice(2);
const workshop = await Workshop.start(n2sim);
const { browser } = workshop;
const at = (...cycle) => browser.evaluate(readScreen, ...cycle);

try {
  for (const [name, check] of Object.entries({ ...valueCases, ...controlCases, ...inputCases })) {
    await test(name, async () => {
      browser.complaints.length = 0;
      await check({ workshop, browser, planted, at });
      assert.deepEqual(browser.complaints, [], "no console message and no request");
    });
  }
} finally {
  await workshop.stop();
}
