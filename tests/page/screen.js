// What the page shows, read from its document. These functions run in the browser.

/** Goes to `cycle` first, if one is given. */
export function readScreen(cycle) {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const text = (selector, within = document) => within.querySelector(selector)?.textContent ?? "";
  const byName = (key, read) =>
    Object.fromEntries(
      all(`[data-${key}]`).map((element) => [element.dataset[key], read(element)]),
    );
  const value = (element) => text(".value", element);

  const field = document.querySelector("#cycle");
  if (cycle !== undefined) {
    field.value = cycle;
    field.dispatchEvent(new Event("change"));
  }
  return {
    cycle: Number(field.value),
    line: Number(text(".line.current .number")),
    code: text(".line.current").replace(/\s+/g, " ").trim(),
    caption: text("#core h2 span").replace(/\s+/g, " "),
    latches: byName("latch", value),
    wires: byName("wire", (element) => element.textContent),
    stages: byName("stage", (box) =>
      all(".what", box)
        .map((part) => part.textContent)
        .join(" ")
        .trim(),
    ),
    lanes: byName("lane", value),
    registers: byName("register", (element) => parseInt(value(element), 16)),
    depth: text("#stack h2 span"),
    frames: all(".frame").map((frame) => [
      `${text(".heading b", frame)} ${frame.querySelector(".heading").lastChild.textContent}`.trim(),
      ...all(".word", frame).map((word) =>
        [text(".address", word), value(word), text(".label", word)].join(" ").trim(),
      ),
    ]),
  };
}

export function countElements() {
  return document.querySelectorAll("*").length;
}
