// Opening maps from files, and exporting the map, the path and a picture.

import { ask } from "./api.js";
import {
  button,
  complain,
  dismiss,
  element,
  input,
  make,
  messageOf,
  notify,
  penOf,
} from "./dom.js";
import { GridBoard } from "./grid-board.js";
import { GraphBoard, RoadBoard } from "./network-board.js";
import { withoutOptions } from "./words.js";

/**
 * @typedef {import("./app.js").App} App
 * @typedef {import("./api.js").Query} Query
 */

const READINGS = {
  walls: "Non-zero is a wall",
  free: "Zero is a wall",
  costs: "Numbers are costs",
};

/**
 * @param {any} map A packet from the server.
 * @returns {import("./app.js").Board}
 */
export function toBoard(map) {
  return map.kind === "grid"
    ? GridBoard.fromRuns(map)
    : map.kind === "graph"
      ? new GraphBoard(map)
      : new RoadBoard(map);
}

/**
 * The settings for a map: those of the panes, under any rules of movement that its file holds.
 * @type {(map: any, app: App) => import("./settings.js").Settings[]}
 */
export const settingsFor = (map, app) =>
  app.panes.map((pane) => ({ ...pane.settings, ...map.rules }));

/**
 * Of two files, the second is a ROS map's image or a graph's table of nodes.
 * @param {File} file
 */
const seemsSecond = ({ name }) =>
  Number(/node|estimate|coord|\.co(\.gz)?$/i.test(name)) - 2 * Number(/\.ya?ml$|edge/i.test(name));

/**
 * Opens a map. Where the command line would take an option, the message offers it.
 * @param {App} app
 * @param {File[]} files One or two.
 * @param {Query} options
 */
export async function openFiles(app, files, options = {}) {
  const again = (/** @type {Query} */ more) => openFiles(app, files, { ...options, ...more });
  const [file, second] = files.toSorted(
    (one, other) => seemsSecond(one) - seemsSecond(other) || other.size - one.size,
  );
  /** @type {Query} */
  const companion = second ? { companion: second.name, companion_bytes: second.size } : {};
  notify(`Opening ${file.name}…`, { stays: true });
  try {
    const map = await ask(
      "open",
      { name: file.name, ...companion, ...options },
      new Blob([file, second ?? ""]),
    );
    app.open(toBoard(map), settingsFor(map, app));
    dismiss();
    if (map.isDirected && !/\.(graphml|gr)(\.gz)?$/i.test(file.name)) {
      notify("Each edge leads one way only.", {
        choices: [["Let edges lead both ways", () => again({ undirected: true })]],
      });
    } else if (map.takesRadius && !("radius" in options)) {
      notify("The robot is taken to be a point.", {
        field: "Radius in metres",
        choices: [["Apply", (radius) => again({ radius })]],
        stays: true,
      });
    }
  } catch (error) {
    const [message, offer] = [messageOf(error), remedy(messageOf(error), again)];
    notify(offer.choices?.length ? withoutOptions(message) : message, {
      isProblem: true,
      ...offer,
    });
  }
}

/** @type {(message: string, again: (more: Query) => void) => import("./dom.js").Offer} */
function remedy(message, again) {
  if (message.includes("--resolution")) {
    return {
      field: "Side of a cell",
      choices: [
        ["In the file's units", (resolution) => again({ resolution, geographic: false })],
        [
          "In metres, for longitudes and latitudes",
          (resolution) => again({ resolution, geographic: true }),
        ],
      ],
    };
  }
  const readings = message.includes("--values") ? Object.entries(READINGS) : [];
  return { choices: readings.map(([values, label]) => [label, () => again({ values })]) };
}

/** @type {(app: App, maxUploadBytes: number) => void} */
export function setUpFiles(app, maxUploadBytes) {
  const picker = input("file");
  const open = (/** @type {FileList | null | undefined} */ list) => {
    const files = [...(list ?? [])];
    if (files.length > 2)
      return complain(
        "Open one map at a time: one file, a ROS map with its image, or a graph with its nodes.",
      );
    if (files.reduce((sum, file) => sum + file.size, 0) > maxUploadBytes) {
      return complain(
        `An upload may have ${maxUploadBytes >> 20} MiB. Give a larger map to pathstar serve.`,
      );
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
  for (const [id, save] of Object.entries({
    "export-map": saveMap,
    "export-path": savePath,
    "export-picture": savePicture,
  })) {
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
  const marks = new Map([
    [board.cellOf(board.goal), "G"],
    [board.cellOf(board.start), "S"],
  ]);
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
  const {
    board,
    trace: { answer },
  } = result;
  const { status, cost, duration, distance, algorithm, guarantee, expanded } = answer;
  const path = Array.from(answer.path, (node) => board.nodeValue(node, answer));
  const attribution = board.kind === "road" ? board.note : undefined;
  download(
    "path.json",
    `${JSON.stringify({ status, cost, duration, distance, path, algorithm, guarantee, expanded, attribution })}\n`,
  );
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
    Object.assign(pen, {
      font: `${12 * devicePixelRatio}px ${colours.font}`,
      fillStyle: colours.ink,
    });
    pen.fillText(board.note ?? "", 8, height - 8);
  }
  sheet.toBlob((picture) => picture && download("picture.png", picture));
}
