// Draws a graph or a road map. Names, costs and arrows appear once few enough nodes are in view.

import { make, penOf } from "./dom.js";
import * as marks from "./marks.js";

/**
 * @typedef {import("./marks.js").Frame} Frame
 * @typedef {import("./network-board.js").GraphBoard} GraphBoard
 */

const MOST_DRAWN_LIVE = 5000;
const SETTLING_MS = 120;
const PIXELS_PER_LABEL = 7000;
const MOST_LABELLED_EDGES = 600;
const LONGEST_NAME = 24;
const RANK_WIDTHS = [1.6, 1.1, 1, 0.6, 0.4];

/** A drawing too slow for every frame. While the view moves, its last picture is stretched. */
class Layer {
  canvas = make("canvas");
  /** @type {{view: Frame["view"], pose: string, content: unknown[]} | null} */
  #drawn = null;
  #moving = { pose: "", since: 0 };

  /** @type {(frame: Frame, content: unknown[], paint: (frame: Frame) => void) => void} */
  draw(frame, content, paint) {
    const { view } = frame;
    const pose = `${[view.scale, view.offsetX, view.offsetY, view.width, view.height]}`;
    if (this.#moving.pose !== pose) this.#moving = { pose, since: performance.now() };
    const isSettled = performance.now() - this.#moving.since > SETTLING_MS;
    let drawn = this.#drawn;
    if (
      !drawn ||
      drawn.content.some((part, at) => part !== content[at]) ||
      (drawn.pose !== pose && isSettled)
    ) {
      Object.assign(this.canvas, {
        width: frame.pen.canvas.width,
        height: frame.pen.canvas.height,
      });
      const pen = penOf(this.canvas);
      pen.setTransform(frame.pen.getTransform());
      paint({ ...frame, pen });
      drawn = this.#drawn = { view, pose, content };
    }
    if (drawn.pose !== pose) frame.again();
    const stretch = view.scale / drawn.view.scale;
    const [x, y] = view.toPixel(drawn.view.toPoint([0, 0]));
    frame.pen.drawImage(this.canvas, x, y, drawn.view.width * stretch, drawn.view.height * stretch);
  }
}

export class NetworkPicture {
  #edges = new Layer();
  #search = new Layer();

  /** @param {GraphBoard | import("./network-board.js").RoadBoard} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { board } = this;
    const { pen, view, colours, trace } = frame;
    pen.fillStyle = colours.floor;
    pen.fillRect(0, 0, view.width, view.height);
    const few = board.kind === "graph" ? this.#fewInView(frame) : null;
    const radius = few ? 10 : board.size > MOST_DRAWN_LIVE ? 1.25 : 3;
    if (board.edges.length / 2 > MOST_DRAWN_LIVE) {
      this.#edges.draw(frame, [colours], (layer) => this.#drawEdges(layer));
    } else {
      this.#drawEdges(frame);
    }
    if (few && board.kind === "graph") {
      marks.drawParentLines(frame);
      marks.drawPaths(frame, 30);
      drawEdgeLabels(frame, board, new Set(few));
      drawNodes(frame, board, few, radius);
    } else {
      const paint = (/** @type {Frame} */ layer) => marks.drawReachedNodes(layer, radius);
      if (board.size > MOST_DRAWN_LIVE)
        this.#search.draw(frame, [colours, trace, trace?.cursor], paint);
      else paint(frame);
      marks.drawPaths(frame, 24);
    }
    marks.drawCurrent(frame, radius + 5);
    marks.drawEnds(frame, few ? 13 : 10);
  }

  /**
   * The nodes in view, if there is room to label them.
   * @param {Frame} frame
   */
  #fewInView({ view }) {
    const { points, size } = this.board;
    const most = Math.max((view.width * view.height) / PIXELS_PER_LABEL, 24);
    const [[left, top], [right, bottom]] = [
      view.toPoint([0, 0]),
      view.toPoint([view.width, view.height]),
    ];
    const nodes = [];
    for (let node = 0; node < size && nodes.length <= most; node++) {
      const [x, y] = [points[2 * node], points[2 * node + 1]];
      if (x > left && x < right && y > top && y < bottom) nodes.push(node);
    }
    return nodes.length <= most ? nodes : null;
  }

  /** @param {Frame} frame */
  #drawEdges({ pen, view: { scale, offsetX, offsetY, width, height, camera }, colours }) {
    const { board } = this;
    const { points, edges } = board;
    const ranks = board.kind === "road" ? board.ranks : null;
    const thickening = Math.min(Math.sqrt(camera.zoom), 2.5);
    let [batch, rank, last] = [0, -1, -1];
    const flush = () => {
      const lineWidth = board.size < 200 ? 1.5 : (RANK_WIDTHS[rank] ?? 0.6) * thickening;
      marks.stroke(pen, rank === 0 || rank === 1 ? colours.muted : colours.edge, lineWidth);
      pen.beginPath();
      [batch, last] = [0, -1];
    };
    pen.lineCap = "butt";
    pen.beginPath();
    for (let at = 0; at < edges.length; at += 2) {
      const x0 = offsetX + scale * points[2 * edges[at]];
      const y0 = offsetY + scale * points[2 * edges[at] + 1];
      const x1 = offsetX + scale * points[2 * edges[at + 1]];
      const y1 = offsetY + scale * points[2 * edges[at + 1] + 1];
      if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > width) continue;
      if (Math.max(y0, y1) < 0 || Math.min(y0, y1) > height) continue;
      // Browsers stroke many short paths much faster than one long one.
      if (++batch > 500 || (ranks && ranks[at / 2] !== rank)) flush();
      rank = ranks?.[at / 2] ?? -1;
      if (edges[at] !== last) pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
      last = edges[at + 1];
    }
    flush();
    pen.lineCap = "round";
  }
}

/** @type {(frame: Frame, board: GraphBoard, inView: Set<number>) => void} */
function drawEdgeLabels(frame, board, inView) {
  const { pen, view, colours } = frame;
  const { edges, costs, isDirected } = board;
  /** @type {Map<string, {ends: number[], cost: number}>} The cheapest of parallel edges. */
  const shown = new Map();
  for (let edge = 0; edge < costs.length; edge++) {
    if (!inView.has(edges[2 * edge]) || !inView.has(edges[2 * edge + 1])) continue;
    const ends = [edges[2 * edge], edges[2 * edge + 1]];
    const key = `${isDirected ? ends : ends.sort()}`;
    shown.set(key, { ends, cost: Math.min(costs[edge], shown.get(key)?.cost ?? Infinity) });
    if (shown.size > MOST_LABELLED_EDGES) return;
  }
  marks.setFont(frame, 12);
  for (const { ends, cost } of shown.values()) {
    const [from, to] = ends.map((node) => view.toPixel(board.nodePoint(node)));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < 44) continue;
    pen.beginPath();
    if (isDirected) marks.arrow(pen, from, to, [length - 17, length - 16], 8);
    marks.stroke(pen, colours.muted, 1.5);
    // Opposite edges keep their costs apart, each nearer its own head.
    const share = isDirected && shown.has(`${[ends[1], ends[0]]}`) ? 0.66 : 0.5;
    const [x, y] = [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * share);
    marks.haloed(frame, cost < Infinity ? marks.brief(cost) : "closed", [x, y], colours.ink);
  }
}

/** @type {(frame: Frame, board: GraphBoard, nodes: number[], radius: number) => void} */
function drawNodes(frame, board, nodes, radius) {
  const { pen, view, colours, trace } = frame;
  pen.beginPath();
  for (const node of nodes) marks.circle(pen, view.toPixel(board.nodePoint(node)), radius);
  marks.stroke(pen, colours.edge, 3);
  marks.fill(pen, colours.floor);
  marks.drawReachedNodes(frame, radius);
  for (const node of nodes) {
    const [x, y] = view.toPixel(board.nodePoint(node));
    const [name, event] = [board.names[node], trace?.stateOf(node) ?? -1];
    marks.setFont(frame, 13, 600);
    marks.haloed(
      frame,
      name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name,
      [x, y - 25],
      colours.ink,
    );
    if (!trace || event < 0) continue;
    const values = /** @type {const} */ (["g", "h", "f"]).map(
      (key) => `${key} ${marks.brief(trace.answer[key][event])}`,
    );
    marks.setFont(frame, 11);
    marks.haloed(frame, values.join("  "), [x, y + 26], colours.ink);
  }
}
