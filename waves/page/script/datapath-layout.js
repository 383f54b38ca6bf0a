// Where the parts of the five-step datapath are drawn. datapath_wires.cpp says when a wire is lit.

export const DIAGRAM = { width: 1130, height: 514 };

export const BANDS = [
  { step: "T1", title: "fetch", from: 0, to: 174 },
  { step: "T2", title: "decode", from: 174, to: 464 },
  { step: "T3", title: "execute", from: 464, to: 734 },
  { step: "T4", title: "memory", from: 734, to: 1010 },
  { step: "T5", title: "write", from: 1010, to: 1130 },
];

/** The registers between steps, under the names of their signals: [x, y] of the middle. */
export const LATCHES = {
  PC: [70, 139],
  IR: [174, 343],
  RA: [464, 293],
  RB: [464, 373],
  PC_Temp: [734, 67],
  RZ: [734, 340],
  RM: [734, 430],
  RY: [1038, 295],
};
export const LATCH_SIZE = [108, 52];

/** @type {Record<string, {title: string, box: number[]}>} `box` is [x, y, width, height]. */
export const UNITS = {
  code: { title: "Memory", box: [16, 226, 108, 56] },
  increment: { title: "+4", box: [204, 84, 42, 28] },
  vector: { title: "vector", box: [262, 112, 80, 28] },
  target: { title: "target", box: [210, 204, 80, 28] },
  file: { title: "Register\nfile", box: [284, 270, 96, 150] },
  alu: { title: "ALU", box: [594, 268, 58, 144] },
  data: { title: "Memory", box: [828, 376, 96, 76] },
};
export const ALU_OUTLINE = "594,268 652,304 652,376 594,412 594,352 602,340 594,328";

export const MULTIPLEXERS = [
  "150,104 176,82 176,204 150,174",
  "546,355 568,369 568,405 546,421",
  "938,230 962,256 962,334 938,360",
];

const TO_PC = "150,139 124,139";
const TO_RY = "962,295 984,295";

/**
 * `tag` is where the value goes, and `lights` the parts that work on it or take it.
 * @type {Record<string, {points: string, tag: number[], lights: string[], register?: boolean}>}
 */
export const WIRES = {
  fetch_address: { points: "70,165 70,226", tag: [70, 190], lights: ["code"] },
  fetched: { points: "70,282 70,343 120,343", tag: [62, 308], lights: ["IR"] },
  incremented: {
    points: `70,113 70,67 268,67 268,98 176,98 ${TO_PC}`,
    tag: [332, 90],
    lights: ["increment", "PC"],
  },
  register_a: {
    points: "228,330 250,330 250,300 284,300",
    tag: [246, 280],
    lights: ["file"],
    register: true,
  },
  register_b: { points: "228,343 284,343", tag: [254, 368], lights: ["file"], register: true },
  read_a: { points: "380,293 410,293", tag: [440, 248], lights: ["RA"] },
  read_b: { points: "380,373 410,373", tag: [440, 418], lights: ["RB"] },
  alu_a: { points: "518,293 594,293", tag: [560, 248], lights: ["alu"] },
  alu_b: { points: "518,373 546,373 568,387 594,387", tag: [546, 333], lights: ["alu"] },
  immediate: {
    points: "174,369 174,456 530,456 530,403 546,403 568,387 594,387",
    tag: [420, 456],
    lights: ["alu"],
  },
  result: { points: "652,340 680,340", tag: [722, 294], lights: ["RZ"] },
  to_rm: { points: "464,399 464,434 680,434", tag: [612, 440], lights: ["RM"] },
  target: {
    points: `174,317 174,252 250,252 250,188 176,188 ${TO_PC}`,
    tag: [214, 256],
    lights: ["target", "PC"],
  },
  ra_to_pc: { points: `518,293 534,293 534,160 176,160 ${TO_PC}`, tag: [440, 160], lights: ["PC"] },
  vector: { points: `262,126 176,126 ${TO_PC}`, tag: [404, 126], lights: ["vector", "PC"] },
  to_pc_temp: { points: "70,113 70,67 680,67", tag: [570, 67], lights: ["PC_Temp"] },
  data_address: { points: "788,340 804,340 804,396 828,396", tag: [850, 316], lights: ["data"] },
  stored: { points: "788,430 828,430", tag: [812, 474], lights: ["data"] },
  loaded: { points: `876,376 876,340 938,340 ${TO_RY}`, tag: [1038, 248], lights: ["RY"] },
  rz_to_ry: { points: `788,340 804,340 804,295 938,295 ${TO_RY}`, tag: [868, 295], lights: ["RY"] },
  link: { points: `788,67 890,67 890,250 938,250 ${TO_RY}`, tag: [890, 160], lights: ["RY"] },
  register_c: {
    points: "228,356 250,356 250,392 284,392",
    tag: [246, 414],
    lights: ["file"],
    register: true,
  },
  written: {
    points: "1092,295 1114,295 1114,494 332,494 332,420",
    tag: [620, 494],
    lights: ["file"],
  },
};
