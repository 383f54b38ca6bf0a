// How long a page of 100,000 cycles takes from the start of loading until it is painted.
// The status is 1 if a median is a second or more.
//
//   node open-time.js N2SIM
import { statSync } from "node:fs";

import { Workshop, projectFile } from "./workshop.js";

const LIMIT_MILLISECONDS = 1000;
const OPENINGS = 5;

const workshop = await Workshop.start(process.argv[2]);
try {
  console.log(`page of 100,000 cycles  core    size   opens in (limit ${LIMIT_MILLISECONDS} ms)`);
  for (const program of ["recursion", "sort"]) {
    for (const core of ["step", "f"]) {
      const source = projectFile(`tests/benchmarks/programs/${program}.s`);
      workshop.make(["run", source, "--core", core, "--max-cycles", "100000"]);
      const times = [];
      while (times.length < OPENINGS) times.push(await workshop.browser.open(workshop.page));
      const median = times.sort((a, b) => a - b)[OPENINGS >> 1];
      const size = `${(statSync(workshop.page).size / 1e6).toFixed(1)} MB`;
      console.log(
        `${program.padEnd(24)}${core.padEnd(6)}${size}${median.toFixed(0).padStart(8)} ms`,
      );
      if (median >= LIMIT_MILLISECONDS) process.exitCode = 1;
    }
  }
} finally {
  await workshop.stop();
}
