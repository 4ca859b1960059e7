// Maps of nodes and edges, which the server keeps: graphs and road maps.

import { ask } from "./api.js";
import { NetworkPicture } from "./network-picture.js";
import { applicable } from "./settings.js";
import { counted } from "./words.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {import("./api.js").Answer} Answer
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {{map: number, name: string, note?: string, points: Float64Array, edges: Uint32Array}} Network
 */

class NetworkBoard {
  /** @param {Network} network */
  constructor({ map, name, note, points, edges }) {
    this.map = map;
    this.name = name;
    this.note = note;
    /** x and y of each node, with y downwards. */
    this.points = points;
    /** The two nodes of each edge. */
    this.edges = edges;
    this.size = points.length / 2;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < points.length; at += 2) {
      [left, right] = [Math.min(left, points[at]), Math.max(right, points[at])];
      [top, bottom] = [Math.min(top, points[at + 1]), Math.max(bottom, points[at + 1])];
    }
    const side = Math.max(right - left, bottom - top) || 1;
    const margin = side * (this.size < 200 ? 0.09 : 0.01);
    const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
    this.extent = {
      left: left - margin,
      top: top - margin,
      width,
      height,
      finest: side / Math.max(this.size / 10, 8),
    };
  }

  bounds() {
    return this.extent;
  }

  canStand() {
    return true;
  }

  /** @type {(node: number, answer?: Answer) => Point} */
  nodePoint(node, answer) {
    const points = answer?.points ?? this.points;
    return [points[2 * node], points[2 * node + 1]];
  }

  /** @param {Point} point */
  nearestNode([x, y]) {
    let [nearest, least] = [0, Infinity];
    for (let node = 0; node < this.size; node++) {
      const gap = (this.points[2 * node] - x) ** 2 + (this.points[2 * node + 1] - y) ** 2;
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** Two nodes on either side of the middle, to begin with. */
  firstEnds() {
    const { left, top, width, height } = this.extent;
    const shares = this.size < 200 ? [0, 1] : [0.3, 0.7];
    return shares.map((share) => this.nearestNode([left + share * width, top + height / 2]));
  }
}

/** A place on a graph is a node's index. */
export class GraphBoard extends NetworkBoard {
  kind = /** @type {const} */ ("graph");

  /** @param {Network & {names: string[], costs: Float64Array, isDirected: boolean}} graph */
  constructor(graph) {
    super(graph);
    this.names = graph.names;
    this.costs = graph.costs;
    this.isDirected = graph.isDirected;
    const [start, goal] = this.firstEnds().sort((one, other) => one - other);
    this.start = [start];
    this.goal = [goal];
    this.summary = `${counted(this.size, "node")}, ${counted(this.costs.length, this.isDirected ? "one-way edge" : "edge")}`;
  }

  /** @type {(place: number[]) => Point} */
  pointOf([node]) {
    return this.nodePoint(node);
  }

  /** @param {Point} point */
  placeAt(point) {
    return [this.nearestNode(point)];
  }

  /** @param {number} node */
  nodeName(node) {
    return this.names[node];
  }

  /** @param {number} node */
  nodeValue(node) {
    return this.names[node];
  }

  /** @param {number[]} place */
  describe([node]) {
    return this.names[node];
  }

  /** @type {(settings: Settings, trace: boolean) => Promise<Answer>} */
  search(settings, trace) {
    const {
      map,
      start: [from],
      goal: [to],
    } = this;
    return ask("search", { ...applicable(settings, this), map, from, to, trace });
  }

  newPicture() {
    return new NetworkPicture(this);
  }
}

/** A place on a road map is any point. The server finds the road nearest to it. */
export class RoadBoard extends NetworkBoard {
  kind = /** @type {const} */ ("road");

  /**
   * A point is (longitude × narrowing, −latitude). An edge's rank is from 0, a motorway, to 4.
   * @param {Network & {narrowing: number, ranks: Uint8Array, profile: string, prefer: string}} roads
   */
  constructor(roads) {
    super(roads);
    this.summary = `Roads for the ${roads.profile} profile`;
    this.superlative = roads.prefer === "shortest" ? "Shortest" : "Fastest";
    this.ranks = roads.ranks;
    this.narrowing = roads.narrowing;
    const [start, goal] = this.firstEnds().map(
      (node) => /** @type {number[]} */ (this.nodePoint(node)),
    );
    this.start = start;
    this.goal = goal;
  }

  /** @type {(place: number[]) => Point} */
  pointOf([x, y]) {
    return [x, y];
  }

  /** @param {Point} point */
  placeAt(point) {
    return point;
  }

  /** @param {number[]} place */
  lonLat([x, y]) {
    return [x / this.narrowing, -y].map((degrees) => Number(degrees.toFixed(7)));
  }

  /** @type {(node: number, answer: Answer) => number[]} */
  nodeValue(node, answer) {
    return this.lonLat(this.nodePoint(node, answer));
  }

  /** @type {(node: number, answer: Answer) => string} */
  nodeName(node, answer) {
    return this.describe(this.nodePoint(node, answer));
  }

  /** @param {number[]} place */
  describe(place) {
    return this.lonLat(place)
      .map((degrees) => degrees.toFixed(5))
      .join(", ");
  }

  /** @returns {Promise<Answer>} */
  search() {
    return ask("search", {
      map: this.map,
      from: `${this.lonLat(this.start)}`,
      to: `${this.lonLat(this.goal)}`,
    });
  }

  newPicture() {
    return new NetworkPicture(this);
  }
}
