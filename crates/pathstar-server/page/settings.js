// The choices for a search, which of them apply, and their form.

import { element, input, select } from "./dom.js";

/**
 * @typedef {{algorithm: string, heuristic: string, weight: number, moves: string, corners: string}} Settings
 * @typedef {import("./app.js").Board} Board
 */

/** @type {Settings} */
export const DEFAULTS = {
  algorithm: "astar",
  heuristic: "auto",
  weight: 1,
  moves: "8",
  corners: "never",
};

export const MOST_WEIGHT = 5;

/** @type {Record<"algorithm" | "heuristic" | "moves" | "corners", [string, string][]>} */
export const CHOICES = {
  algorithm: [
    ["astar", "A*"],
    ["dijkstra", "Dijkstra"],
    ["bfs", "Breadth-first"],
    ["greedy", "Greedy"],
    ["jps", "Jump point search"],
  ],
  heuristic: [
    ["auto", "Best fit"],
    ["manhattan", "Manhattan"],
    ["octile", "Octile"],
    ["chebyshev", "Chebyshev"],
    ["euclidean", "Euclidean"],
    ["landmarks", "Landmarks"],
    ["zero", "Zero"],
  ],
  moves: [
    ["4", "4 directions"],
    ["8", "8 directions"],
    ["hex", "Hexagons"],
    ["any", "Any angle"],
  ],
  corners: [
    ["never", "Never cut"],
    ["one-side", "Cut one side"],
    ["always", "Always cut"],
  ],
};

export const MENUS = /** @type {(keyof CHOICES)[]} */ (Object.keys(CHOICES));

/** @type {(menu: keyof CHOICES, word: string) => string} */
export const labelOf = (menu, word) => CHOICES[menu].find(([each]) => each === word)?.[1] ?? word;

/**
 * The settings that have a meaning here. The form disables the others, and they are not sent.
 * @type {(settings: Settings, board: Board) => Partial<Settings>}
 */
export function applicable({ algorithm, heuristic, weight, moves, corners }, board) {
  if (board.kind === "road") return {};
  const isGrid = board.kind === "grid";
  const isBlind = algorithm === "dijkstra" || algorithm === "bfs";
  return {
    algorithm,
    ...(isBlind || (isGrid && moves === "any") ? {} : { heuristic }),
    ...(isBlind || algorithm === "greedy" ? {} : { weight }),
    ...(isGrid ? { moves } : {}),
    ...(isGrid && moves === "8" ? { corners } : {}),
  };
}

/** @type {(word: string, board: Board) => boolean} */
const isOffered = (word, board) =>
  !(board.kind === "grid" ? ["landmarks"] : ["jps", "manhattan", "octile", "chebyshev"]).includes(
    word,
  );

/**
 * The same settings, with defaults for those that this kind of map does not offer.
 * @type {(settings: Settings, board: Board) => Settings}
 */
export function suited(settings, board) {
  const foreign = MENUS.filter((menu) => !isOffered(settings[menu], board));
  return { ...settings, ...Object.fromEntries(foreign.map((menu) => [menu, DEFAULTS[menu]])) };
}

/** @param {import("./app.js").App} app */
export function setUpSettings(app) {
  const weight = input("weight");
  weight.max = `${MOST_WEIGHT}`;
  weight.oninput = () => app.adjust({ weight: weight.valueAsNumber });
  for (const menu of MENUS) {
    select(menu).onchange = () => app.adjust({ [menu]: select(menu).value });
  }
  app.on("settings", () => {
    const {
      board,
      active: { settings },
    } = app;
    const inUse = applicable(settings, board);
    for (const menu of MENUS) {
      const offered = CHOICES[menu].filter(([word]) => isOffered(word, board));
      const options = offered.map(([word, label]) => new Option(label, word));
      select(menu).disabled = !(menu in inUse);
      select(menu).replaceChildren(
        ...(menu in inUse ? options : [new Option("Not used", settings[menu])]),
      );
      select(menu).value = settings[menu];
    }
    weight.value = `${settings.weight}`;
    weight.disabled = !("weight" in inUse);
    element("weight-value").textContent = weight.disabled
      ? "not used"
      : `× ${settings.weight.toFixed(1)}`;
  });
}
