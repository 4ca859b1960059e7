// Everything that the page says about a search.

import { applicable, labelOf } from "./settings.js";
import { OPEN, UPDATE } from "./trace.js";

/** @typedef {import("./pane.js").Result} Result */

const TWO_PLACES = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export const number = (value) => (Math.abs(value) < 1 ? THREE_DIGITS : TWO_PLACES).format(value);

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/**
 * A number for a narrow column, whose decimals line up.
 * @type {(value: number, isWhole: boolean) => string}
 */
export function inColumn(value, isWhole) {
  if (value >= 1e6) return COMPACT.format(value);
  if (value > 0 && value < 0.1) return number(value);
  return value.toFixed(isWhole || value >= 1e4 ? 0 : 2);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(settings: import("./settings.js").Settings, board: import("./app.js").Board) => string} */
export function title(settings, board) {
  const { algorithm = "", heuristic = "auto", weight = 1, moves } = applicable(settings, board);
  if (board.kind === "road") return `${board.superlative} route`;
  return [
    labelOf("algorithm", algorithm),
    heuristic !== "auto" && labelOf("heuristic", heuristic),
    weight > 1 && `weight ${weight}`,
    moves && labelOf("moves", moves).toLowerCase(),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * The figures above a pane, each with its name.
 * @type {(result: Result) => [string, string][]}
 */
export function figures({ trace: { answer }, board }) {
  const { cost, duration = 0, distance = 0, expanded } = answer;
  if (board.kind !== "road") {
    return [
      ["Cost", cost === null ? "–" : number(cost)],
      ["Expanded", number(expanded)],
    ];
  }
  if (cost === null) return [];
  return [
    ["Time", `${(duration / 60).toFixed(1)} min`],
    ["Distance", `${(distance / 1000).toFixed(2)} km`],
  ];
}

/**
 * How much dearer the path is than the shortest. Rounding does not count.
 * @param {import("./api.js").Answer} answer
 */
export function excess({ cost, shortestCost }) {
  if (cost === null || typeof shortestCost !== "number") return 0;
  return cost > shortestCost * (1 + 1e-9) ? cost - shortestCost : 0;
}

/**
 * The engine's refusal, less its advice for the command line.
 * @param {string} message
 */
export const withoutOptions = (message) =>
  message.replace(/; (use|pass) --.*/, "").replace(/^--/, "A ");

/** @type {Record<string, string>} */
const FAILURES = {
  unreachable: "No path joins the start to the goal.",
  start_blocked: "The start is in a wall.",
  goal_blocked: "The goal is in a wall.",
  limit: "The search reached the server's time limit.",
};

/**
 * Whether the path is the shortest and, if not, by how much and why.
 * @type {(result: Result) => {tone: string, lead: string, text: string}}
 */
export function verdict({ trace: { answer }, settings, board }) {
  const { status, guarantee, shortestCost } = answer;
  if (status !== "found") return { tone: "bad", lead: "No path.", text: FAILURES[status] };
  if (board.kind === "road") {
    return {
      tone: "good",
      lead: `${board.superlative} legal route.`,
      text: "It keeps to the rules of the road for this profile.",
    };
  }
  if (guarantee === "optimal")
    return { tone: "good", lead: "Shortest path.", text: "These settings guarantee it." };
  const [extra, cause] = [excess(answer), causeOfRisk(answer, settings)];
  if (typeof shortestCost !== "number")
    return { tone: "warning", lead: "Perhaps not the shortest.", text: cause };
  if (!extra) return { tone: "good", lead: "Shortest this time, with no guarantee.", text: cause };
  const share = shortestCost > 0 ? ` (${THREE_DIGITS.format((100 * extra) / shortestCost)}%)` : "";
  const lead = `Costs ${number(extra)}${share} more than the shortest path, ${number(shortestCost)}.`;
  return { tone: "warning", lead, text: cause };
}

/** @type {(answer: import("./api.js").Answer, settings: import("./settings.js").Settings) => string} */
function causeOfRisk({ algorithm, guarantee }, { heuristic, weight }) {
  if (algorithm === "greedy")
    return "Greedy search looks only at the distance left, never at the cost so far.";
  if (algorithm === "bfs")
    return "Breadth-first search counts moves, and here some moves cost more than others.";
  if (guarantee === "bounded") {
    return `The weight inflates the estimate, so a path may cost up to ${weight} times the shortest.`;
  }
  const culprit =
    heuristic === "auto"
      ? "The map's table of estimates"
      : `${labelOf("heuristic", heuristic)} distance`;
  return `${culprit} overestimates here, so a better path can look too dear to try.`;
}

/**
 * One sentence on what the current step did, and why.
 * @param {Result} result
 * @param {number[]} waiting The first events of the open list.
 */
export function sentence(result, waiting) {
  const { trace, board } = result;
  const { answer, current } = trace;
  if (!trace.cursor) return "There are no steps to show.";
  const name = (/** @type {number} */ event) => board.nodeName(answer.node[event], answer);
  if (current < 0) return `The open list begins with only the start, ${name(0)}, at g = 0.`;
  if (trace.isAtEnd && answer.isCut) {
    const rest = `the search went on to ${number(answer.expanded)}, and its path is shown`;
    return `The recording stops at its limit, after ${counted(trace.steps, "step")}; ${rest}.`;
  }
  const why = reason(result, waiting);
  if (trace.isAtEnd && answer.status === "found") {
    return `The goal, ${name(current)}, is taken because ${why}, so the search ends and follows the parents back.`;
  }
  const isSpent = trace.isAtEnd && answer.status === "unreachable";
  const ending = isSpent ? ", and the open list is empty, so no path exists" : "";
  return `${name(current)} is expanded because ${why}; it ${effect(result)}${ending}.`;
}

/** @type {(result: Result, waiting: number[]) => string} */
function reason({ trace: { answer, current }, settings: { weight } }, waiting) {
  const [g, h, f] = [answer.g, answer.h, answer.f].map((values) => number(values[current]));
  const rival = waiting.find((event) => event < current && answer.f[event] === answer.f[current]);
  const tieBreak =
    rival !== undefined && answer.h[rival] > answer.h[current]
      ? "its h is smallest"
      : "it came first";
  const rank =
    rival === undefined ? "is the lowest on the open list" : `ties for lowest and ${tieBreak}`;
  switch (answer.algorithm) {
    case "bfs":
      return `it has waited longest on the open list, ${counted(answer.g[current], "move")} from the start`;
    case "dijkstra":
      return `its cost so far, g = ${g}, ${rank}`;
    case "greedy":
      return `its estimate, h = ${h}, ${rank}`;
    default:
      return `its f = ${g} + ${weight > 1 ? `${weight} × ` : ""}${h} = ${f} ${rank}`;
  }
}

/** @param {Result} result */
function effect({ trace: { answer, current, cursor } }) {
  const kinds = answer.kind.subarray(current + 1, cursor);
  const [opened, improved] = [OPEN, UPDATE].map(
    (kind) => kinds.filter((each) => each === kind).length,
  );
  const noun = answer.algorithm === "jps" ? "jump point" : answer.points ? "point" : "neighbour";
  const parts = [
    opened && `opens ${counted(opened, noun)}`,
    improved && `finds a cheaper way to ${counted(improved, opened ? "other" : noun)}`,
  ];
  return parts.filter(Boolean).join(" and ") || "finds nothing new";
}
