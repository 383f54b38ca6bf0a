// A scratch folder, a browser, and the n2sim command that makes pages for it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Browser } from "./browser.js";

export function projectFile(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export class Workshop {
  folder = mkdtempSync(join(tmpdir(), "n2sim-page-"));
  page = join(this.folder, "page.html");

  static async start(n2sim) {
    const workshop = new Workshop();
    workshop.n2sim = n2sim;
    workshop.browser = await Browser.start(join(workshop.folder, "profile"));
    return workshop;
  }

  async stop() {
    await this.browser.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  run(words, { command = this.n2sim, env = {} } = {}) {
    return spawnSync(command, words, {
      env: { ...process.env, ...env },
      encoding: "utf8",
      input: "",
    });
  }

  /** Writes `page`, and gives the run's JSON report. */
  make(words, options) {
    rmSync(this.page, { force: true });
    const result = this.run([...words, "--html", this.page, "--json", "-"], options);
    if (result.error || result.status === 2) throw result.error ?? new Error(result.stderr);
    return JSON.parse(result.stdout);
  }

  async show(words, options) {
    const report = this.make(words, options);
    await this.browser.open(this.page);
    return report;
  }
}
