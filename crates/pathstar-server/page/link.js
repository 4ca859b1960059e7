// A scene as the fragment of a link: JSON, deflated, in base64url. Browsers keep it from the server.

import { GridBoard } from "./grid-board.js";
import { CHOICES, MENUS, MOST_WEIGHT } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

const PREFIX = "#scene=";
const MOST_CELLS = 256 * 256;
const MOST_CHARACTERS = 8000;

/** @type {(bytes: BlobPart, stream: GenericTransformStream) => Response} */
const piped = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** @type {(board: import("./app.js").Board, panes: Settings[]) => Promise<string>} */
export async function toFragment(board, panes) {
  if (board.kind !== "grid")
    throw new Error("Only a grid fits in a link. Share this map's file instead.");
  const tooLarge = new Error(
    "This map is too large for a link. Export it, and share the file instead.",
  );
  if (board.size > MOST_CELLS) throw tooLarge;
  const { width, height, start, goal } = board;
  // JSON writes a wall's infinite cost as null.
  const json = JSON.stringify({ width, height, start, goal, panes, ...board.runs() });
  const bytes = new Uint8Array(await piped(json, new CompressionStream("deflate")).arrayBuffer());
  if ((bytes.length * 4) / 3 > MOST_CHARACTERS) throw tooLarge;
  return (
    PREFIX +
    btoa(String.fromCharCode(...bytes))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "")
  );
}

/**
 * The scene in a fragment, or null if it is not meant to hold one.
 * @param {string} fragment
 * @returns {Promise<{board: GridBoard, panes: Settings[]} | null>}
 */
export async function fromFragment(fragment) {
  if (!fragment.startsWith(PREFIX)) return null;
  try {
    const text = fragment.slice(PREFIX.length, PREFIX.length + MOST_CHARACTERS + 4);
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    const scene = await piped(bytes, new DecompressionStream("deflate")).json();
    if (!isSound(scene)) throw new Error("unsound scene");
    const costs = scene.costs.map((/** @type {number | null} */ cost) => cost ?? Infinity);
    return {
      board: GridBoard.fromRuns({ ...scene, costs, name: "Shared scene", note: null }),
      panes: scene.panes,
    };
  } catch (cause) {
    throw new Error("This link is damaged or cut short, so its scene cannot be opened.", { cause });
  }
}

/** @param {{width: number, height: number, start: number[], goal: number[], lengths: number[], costs: (number | null)[], panes: Settings[]}} scene */
function isSound({ width, height, start, goal, lengths, costs, panes }) {
  /** @type {(value: number, least: number, most: number) => boolean} */
  const isWhole = (value, least, most) =>
    Number.isInteger(value) && value >= least && value <= most;
  const isSettings = (/** @type {Settings} */ settings) =>
    MENUS.every((menu) => CHOICES[menu].some(([word]) => word === settings[menu])) &&
    Number.isFinite(settings.weight) &&
    settings.weight >= 1 &&
    settings.weight <= MOST_WEIGHT;
  return (
    [width, height, width * height, ...lengths].every((count) => isWhole(count, 1, MOST_CELLS)) &&
    [start, goal].every(
      (end) => end.length === 2 && isWhole(end[0], 0, width - 1) && isWhole(end[1], 0, height - 1),
    ) &&
    lengths.reduce((sum, length) => sum + length) === width * height &&
    costs.length === lengths.length &&
    costs.every((cost) => cost === null || (Number.isFinite(cost) && cost > 0)) &&
    isWhole(panes.length, 1, 2) &&
    panes.every(isSettings)
  );
}
