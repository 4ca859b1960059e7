// What is drawn in the same way on every kind of map: paths, ends, arrows and labels.

import { EXPAND } from "./trace.js";
import { clamp } from "./view.js";
import { excess } from "./words.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {object} Frame
 * @property {CanvasRenderingContext2D} pen
 * @property {import("./view.js").View} view
 * @property {import("./theme.js").Colours} colours
 * @property {import("./settings.js").Settings} settings
 * @property {import("./app.js").Board} board
 * @property {import("./trace.js").Trace | null} trace
 * @property {() => void} again Asks for another frame.
 */

/** @type {(frame: Frame, node: number) => Point} */
export function pixelOf({ view, board, trace, settings }, node) {
  return trace ? view.toPixel(board.nodePoint(node, trace.answer, settings)) : [0, 0];
}

/** @type {(pen: CanvasRenderingContext2D, colour: string, width: number) => void} */
export function stroke(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @type {(pen: CanvasRenderingContext2D, colour: string) => void} */
export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: CanvasRenderingContext2D, centre: Point, radius: number) => void} */
export function circle(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Adds an arrow along the line between two pixels, from and to these distances along it.
 * @type {(pen: CanvasRenderingContext2D, from: Point, to: Point, span: [number, number], head: number) => void}
 */
export function arrow(pen, [x, y], to, [tail, tip], head) {
  const length = Math.hypot(to[0] - x, to[1] - y) || 1;
  const [dx, dy] = [(to[0] - x) / length, (to[1] - y) / length];
  const [tipX, tipY, side] = [x + dx * tip, y + dy * tip, head * 0.7];
  pen.moveTo(x + dx * tail, y + dy * tail);
  pen.lineTo(tipX, tipY);
  pen.moveTo(tipX - dx * head - dy * side, tipY - dy * head + dx * side);
  pen.lineTo(tipX, tipY);
  pen.lineTo(tipX - dx * head + dy * side, tipY - dy * head - dx * side);
}

/** @type {(frame: Frame, size: number, weight?: number) => void} */
export function setFont({ pen, colours }, size, weight = 400) {
  pen.font = `${weight} ${Math.round(size)}px ${colours.font}`;
}

/** @type {(frame: Frame, text: string, centre: Point, colour: string) => void} */
export function haloed({ pen, colours }, text, [x, y], colour) {
  pen.strokeStyle = colours.floor;
  pen.lineWidth = 6;
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/**
 * A number short enough for a cell.
 * @param {number} value
 */
export const brief = (value) =>
  `${Number(value >= 100 ? value.toFixed(0) : value.toPrecision(value < 10 ? 2 : 3))}`;

/**
 * Extends the line from a node to its child. A jump goes diagonally first, or under four moves
 * along its row first, and a straight line would seem to cut through walls.
 * @type {(frame: Frame, from: Point, to: Point) => void}
 */
function addMove({ pen, trace, settings }, [x, y], to) {
  if (trace?.answer.algorithm === "jps") {
    const [dx, dy] = [to[0] - x, to[1] - y];
    const diagonal = Math.min(Math.abs(dx), Math.abs(dy));
    if (settings.moves === "4") pen.lineTo(to[0], y);
    else pen.lineTo(x + Math.sign(dx) * diagonal, y + Math.sign(dy) * diagonal);
  }
  pen.lineTo(...to);
}

/**
 * The path so far, and at the end the shortest one too, if that is another.
 * Under numbers, the path is a wide, faint band.
 * @type {(frame: Frame, unit: number, isUnderText?: boolean) => void}
 */
export function drawPaths(frame, unit, isUnderText = false) {
  const { pen, colours, trace } = frame;
  if (!trace) return;
  const width = clamp(unit * 0.16, 2.5, 5);
  const follow = (/** @type {Iterable<number>} */ nodes) => {
    pen.beginPath();
    let last = null;
    for (const node of nodes) {
      const next = pixelOf(frame, node);
      addMove(frame, last ?? next, next);
      last = next;
    }
  };
  if (trace.isAtEnd && excess(trace.answer)) {
    follow(trace.answer.shortest ?? []);
    pen.setLineDash([width, width * 1.6]);
    stroke(pen, colours.ink, width * 0.55);
    pen.setLineDash([]);
  }
  follow(trace.path);
  if (isUnderText) return stroke(pen, `${colours.path}80`, unit * 0.3);
  stroke(pen, colours.floor, width + 2);
  stroke(pen, colours.path, width);
}

/**
 * Open nodes as rings and closed ones as dots, for nodes that are not cells.
 * @type {(frame: Frame, radius: number) => void}
 */
export function drawReachedNodes(frame, radius) {
  const { pen, view, colours, trace } = frame;
  trace?.forEachReached((event) => {
    const [x, y] = pixelOf(frame, trace.answer.node[event]);
    if (!view.shows([x, y], radius)) return;
    const isClosed = trace.answer.kind[event] === EXPAND;
    pen.fillStyle = (isClosed ? colours.closed : colours.open).slice(0, 7);
    if (radius < 3) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    pen.beginPath();
    circle(pen, [x, y], radius);
    pen.fill();
    if (!isClosed) stroke(pen, colours.ink, 1.25);
  });
}

/**
 * A line from each reached node to its parent.
 * @param {Frame} frame
 */
export function drawParentLines(frame) {
  const { pen, view, colours, trace } = frame;
  pen.beginPath();
  trace?.forEachReached((event) => {
    const { node, parent } = trace.answer;
    if (trace.stateOf(parent[event]) < 0) return;
    const [from, to] = [pixelOf(frame, parent[event]), pixelOf(frame, node[event])];
    if (!view.shows(from, 0) && !view.shows(to, 0)) return;
    pen.moveTo(...from);
    addMove(frame, from, to);
  });
  stroke(pen, colours.closed.slice(0, 7), 1.5);
}

/**
 * A ring round the node of this step.
 * @type {(frame: Frame, radius: number) => void}
 */
export function drawCurrent(frame, radius) {
  const { pen, colours, trace } = frame;
  if (!trace || trace.current < 0 || trace.isAtEnd) return;
  pen.beginPath();
  circle(pen, pixelOf(frame, trace.answer.node[trace.current]), radius);
  stroke(pen, colours.path, 3);
}

/**
 * The start as a disc and the goal as a square, so that they differ in more than colour.
 * @type {(frame: Frame, radius: number) => void}
 */
export function drawEnds(frame, radius) {
  const { pen, view, colours, board, settings } = frame;
  setFont(frame, radius * 1.2, 700);
  for (const end of /** @type {const} */ (["goal", "start"])) {
    const [x, y] = view.toPixel(board.pointOf(board[end], settings));
    pen.beginPath();
    if (end === "start") circle(pen, [x, y], radius);
    else
      pen.roundRect(
        x - radius * 0.93,
        y - radius * 0.93,
        radius * 1.86,
        radius * 1.86,
        radius / 3.5,
      );
    stroke(pen, colours.floor, 3);
    fill(pen, colours[end]);
    pen.fillStyle = colours["on-mark"];
    pen.fillText(end === "start" ? "S" : "G", x, y + radius * 0.06);
  }
}
