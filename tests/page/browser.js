// Drives headless Chromium through its DevTools pipe, which needs no library and opens no port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";

const KEY_CODES = { Enter: 13 };
const SHIFT = 8;

export class Browser {
  #nextId = 1;
  #pending = new Map();
  #session;
  /** What the page logged or threw, and each address that it asked for other than its own. */
  complaints = [];

  /** `folder` takes the browser's profile. */
  static async start(folder) {
    const browser = new Browser(folder);
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    const attached = await browser.send("Target.attachToTarget", { targetId, flatten: true });
    browser.#session = attached.sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"])
      await browser.send(`${domain}.enable`);
    await browser.resize(1280, 720);
    return browser;
  }

  constructor(folder) {
    // Chromium's sandbox does not start in most containers, and the pages are our own.
    this.process = spawn(
      process.env.CHROMIUM ?? "chromium",
      [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--remote-debugging-pipe",
        `--user-data-dir=${folder}`,
      ],
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
    );
    this.exited = once(this.process, "exit").then(() => {
      for (const { reject } of this.#pending.values()) reject(new Error("Chromium has exited"));
    });
    let rest = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (rest + text).split("\0");
      rest = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive({ id, result, error, method, params }) {
    const caller = this.#pending.get(id ?? method);
    this.#pending.delete(id ?? method);
    if (error) caller?.reject(new Error(error.message));
    else caller?.resolve(result);

    if (
      ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"].includes(method)
    ) {
      this.complaints.push(JSON.stringify(params));
    } else if (
      method === "Network.requestWillBeSent" &&
      params.request.url !== params.documentURL
    ) {
      this.complaints.push(`request for ${params.request.url}`);
    }
  }

  #reply(key) {
    return new Promise((resolve, reject) => this.#pending.set(key, { resolve, reject }));
  }

  send(method, params = {}) {
    const id = this.#nextId++;
    this.process.stdio[3].write(
      `${JSON.stringify({ id, method, params, sessionId: this.#session })}\0`,
    );
    return this.#reply(id);
  }

  async stop() {
    this.#session = undefined;
    this.send("Browser.close").catch(() => {});
    await this.exited;
  }

  resize(width, height) {
    return this.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: 1,
      mobile: false,
    });
  }

  /** Calls a function in the page. */
  async evaluate(action, ...values) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression: `(${action})(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  /** Gives the milliseconds from the start of loading until the page has been painted. */
  async open(path, hash = "") {
    const loaded = this.#reply("Page.loadEventFired");
    await this.send("Page.navigate", { url: `${pathToFileURL(path)}?${this.#nextId}${hash}` });
    await loaded;
    return this.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      while (!("ready" in document.body.dataset)) {
        if (performance.now() > 30_000)
          throw new Error(document.querySelector("#summary").textContent);
        await frame();
      }
      await frame();
      await frame();
      return performance.now();
    });
  }

  /** "Shift+" may come before a key's name. */
  async press(...keys) {
    for (const name of keys) {
      const key = name.replace("Shift+", "");
      const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
      const event = {
        key,
        modifiers: key === name ? 0 : SHIFT,
        windowsVirtualKeyCode: KEY_CODES[key],
      };
      await this.send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text });
      await this.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
    }
  }

  /** The middle of the first element that matches, and whose text starts with `text`. */
  locate(selector, text = "") {
    return this.evaluate(
      (query, start) => {
        const element = [...document.querySelectorAll(query)].find((e) =>
          e.textContent.startsWith(start),
        );
        const { x, y, width, height } = element.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      },
      selector,
      text,
    );
  }

  async click(selector, text) {
    const at = await this.locate(selector, text);
    for (const [type, buttons] of [
      ["mousePressed", 1],
      ["mouseReleased", 0],
    ]) {
      await this.send("Input.dispatchMouseEvent", {
        ...at,
        type,
        buttons,
        button: "left",
        clickCount: 1,
      });
    }
  }

  async wheel(selector, deltaY) {
    const at = await this.locate(selector);
    await this.send("Input.dispatchMouseEvent", { ...at, type: "mouseWheel", deltaX: 0, deltaY });
  }

  texts(selector) {
    return this.evaluate(
      (query) => [...document.querySelectorAll(query)].map((e) => e.textContent),
      selector,
    );
  }

  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }
}
