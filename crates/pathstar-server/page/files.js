// Opening maps from files, and exporting the map, the path and a picture.

import { ask } from "./api.js";
import { button, complain, dismiss, element, input, make, messageOf, notify, penOf } from "./dom.js";
import { GridBoard } from "./grid-board.js";
import { GraphBoard, RoadBoard } from "./network-board.js";

/** @typedef {import("./app.js").App} App */

const READINGS = { walls: "Non-zero is a wall", free: "Zero is a wall", costs: "Numbers are costs" };

/**
 * @param {any} map A packet from the server.
 * @returns {import("./app.js").Board}
 */
export function toBoard(map) {
  return map.kind === "grid" ? GridBoard.fromRuns(map) : map.kind === "graph" ? new GraphBoard(map) : new RoadBoard(map);
}

/**
 * @param {App} app
 * @param {File[]} files A map and, for some formats, the file that goes with it.
 * @param {import("./api.js").Query} options
 */
export async function openFiles(app, files, options = {}) {
  const again = (/** @type {import("./api.js").Query} */ more) => () => openFiles(app, files, { ...options, ...more });
  const file = files[0];
  notify(`Opening ${file.name}…`);
  try {
    const board = toBoard(await ask("open", { name: file.name, ...options }, file));
    app.open(board);
    dismiss();
    if (board.kind === "graph" && board.isDirected && !/\.graphml/i.test(file.name)) {
      notify("Each edge leads one way only.", { choices: [["Let edges lead both ways", again({ undirected: true })]] });
    }
  } catch (error) {
    const readings = messageOf(error).includes("--values") && !options.values ? Object.entries(READINGS) : [];
    notify(messageOf(error), { isProblem: true, choices: readings.map(([values, label]) => [label, again({ values })]) });
  }
}

/** @type {(app: App, maxUploadBytes: number) => void} */
export function setUpFiles(app, maxUploadBytes) {
  const picker = input("file");
  const open = (/** @type {FileList | null | undefined} */ list) => {
    const files = [...(list ?? [])];
    if (files.length > 1) return complain("Open one file at a time.");
    if (files.reduce((sum, file) => sum + file.size, 0) > maxUploadBytes) {
      return complain(`An upload may have ${maxUploadBytes >> 20} MiB. Give a larger map to pathstar serve.`);
    }
    if (files.length) openFiles(app, files);
  };
  button("open").onclick = () => picker.click();
  picker.onchange = () => {
    open(picker.files);
    picker.value = "";
  };
  document.ondragover = (event) => {
    event.preventDefault();
    element("drop").hidden = !event.dataTransfer?.types.includes("Files");
  };
  element("drop").ondragleave = () => (element("drop").hidden = true);
  document.ondrop = (event) => {
    event.preventDefault();
    element("drop").hidden = true;
    open(event.dataTransfer?.files);
  };
  for (const [id, save] of Object.entries({ "export-map": saveMap, "export-path": savePath, "export-picture": savePicture })) {
    button(id).onclick = () => {
      element("exports").hidePopover();
      save(app);
    };
  }
}

/** @type {(name: string, content: BlobPart) => void} */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A text map, or a table if there is terrain. S and G cost 1, so an end on terrain is not marked.
 * @param {App} app
 */
function saveMap({ board }) {
  if (board.kind !== "grid") return;
  const hasTerrain = board.costs.some((cost) => cost !== 1 && cost < Infinity);
  const marks = new Map([[board.cellOf(board.goal), "G"], [board.cellOf(board.start), "S"]]);
  const rows = Array.from({ length: board.height }, (_, y) => {
    const first = y * board.width;
    const cells = Array.from(board.costs.subarray(first, first + board.width), (cost, x) =>
      cost === 1 ? (marks.get(first + x) ?? ".") : cost === Infinity ? "#" : cost,
    );
    return `${cells.join(hasTerrain ? "," : "")}\n`;
  });
  download(hasTerrain ? "map.csv" : "map.txt", new Blob(rows));
}

/** @param {App} app */
function savePath({ active: { result } }) {
  if (!result) return complain("There is no path to export.");
  const { board, trace: { answer } } = result;
  const { status, cost, distance, algorithm, guarantee, expanded } = answer;
  const path = Array.from(answer.path, (node) => board.nodeValue(node, answer));
  const attribution = board.kind === "road" ? board.note : undefined;
  download("path.json", `${JSON.stringify({ status, cost, distance, path, algorithm, guarantee, expanded, attribution })}\n`);
}

/**
 * The panes as they are on show, side by side.
 * @param {App} app
 */
function savePicture({ panes, board, colours }) {
  const { width, height } = panes[0].canvas;
  const sheet = Object.assign(make("canvas"), { width: width * panes.length, height });
  const pen = penOf(sheet);
  panes.forEach((pane, at) => pen.drawImage(pane.canvas, at * width, 0, width, height));
  if (board.kind === "road") {
    Object.assign(pen, { font: `${12 * devicePixelRatio}px ${colours.font}`, fillStyle: colours.ink });
    pen.fillText(board.note ?? "", 8, height - 8);
  }
  sheet.toBlob((picture) => picture && download("picture.png", picture));
}
