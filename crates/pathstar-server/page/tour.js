// The guided tour. Each stop opens a scene, plays it, and leaves it to be played with.

import { button, element } from "./dom.js";
import { preset } from "./presets.js";
import { DEFAULTS } from "./settings.js";

/** @type {{title: string, text: string, map: string, panes: Partial<import("./settings.js").Settings>[]}[]} */
const STOPS = [
  {
    title: "Breadth-first search counts moves",
    text: "It takes cells in the order it found them, so it spreads in rings. The amber edge is the open list: found, but not yet looked at. It gets the fewest moves, and wades straight through the swamp to do so.",
    map: "Swamp",
    panes: [{ algorithm: "bfs", moves: "4" }],
  },
  {
    title: "Dijkstra counts cost",
    text: "Now the next cell is always the one with the lowest cost so far, g. The rings slow down in the swamp and flow round it, so the path is the cheapest. But the search does not know where the goal is, and looks everywhere.",
    map: "Swamp",
    panes: [{ algorithm: "dijkstra", moves: "4" }],
  },
  {
    title: "Greedy search follows a guess",
    text: "A heuristic, h, guesses the cost that remains. Greedy search always takes the lowest h and forgets what it has paid. It heads for the goal, walks into the trap, and keeps the detour. The dashed line is the path it missed.",
    map: "Greedy trap",
    panes: [{ algorithm: "greedy", moves: "4" }],
  },
  {
    title: "A* adds the two",
    text: "A* takes the lowest f = g + h: the cost so far plus the guess. As long as the guess is never too high, its path costs the same as Dijkstra's. Compare how many cells each expands.",
    map: "Rooms",
    panes: [{ algorithm: "dijkstra" }, {}],
  },
  {
    title: "A guess that is too high",
    text: "On side B, h is multiplied by 4. A step away from the goal now looks so dear that A* cuts through the swamp rather than go round. It expands far fewer cells, and misses the shortest path. Move the weight slider to find where it goes wrong.",
    map: "Swamp",
    panes: [{}, { weight: 4 }],
  },
];

/** @type {(app: import("./app.js").App, play: () => void) => void} */
export function setUpTour(app, play) {
  let at = 0;
  /** @type {import("./app.js").Board | null} */
  let board = null;
  const close = () => (element("tour").hidden = true);
  const visit = (/** @type {number} */ stop) => {
    if (stop === STOPS.length) return close();
    at = stop;
    const { title, text, map, panes } = STOPS[at];
    board = preset(map);
    app.open(
      board,
      panes.map((changes) => ({ ...DEFAULTS, ...changes })),
    );
    element("tour-count").textContent = `${at + 1} of ${STOPS.length}`;
    element("tour-title").textContent = title;
    element("tour-text").textContent = text;
    button("tour-back").disabled = at === 0;
    button("tour-next").textContent = at === STOPS.length - 1 ? "Finish" : "Next";
    element("tour").hidden = false;
    button("tour-next").focus();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
  };
  button("tour-start").onclick = () => visit(0);
  button("tour-back").onclick = () => visit(at - 1);
  button("tour-next").onclick = () => visit(at + 1);
  button("tour-close").onclick = close;
  app.on("board", () => app.board === board || close());
}
