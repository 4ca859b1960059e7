// A grid that can be painted, and where its square or hexagonal cells lie.

import { ask } from "./api.js";
import { GridPicture } from "./grid-picture.js";
import { applicable } from "./settings.js";
import { clamp } from "./view.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./api.js").Answer} Answer
 * @typedef {{name: string, note?: string | null, width: number, height: number, start: number[], goal: number[]}} Outline
 */

const HEX_ROW = Math.sqrt(3) / 2;
const RUN_BYTES = 12;

export class GridBoard {
  kind = /** @type {const} */ ("grid");
  /** @type {number[]} Each cell that was painted, in order, so that pictures can catch up. */
  painted = [];
  /** @type {Blob | null} */
  #encoded = null;

  /**
   * @param {Outline} outline
   * @param {Float64Array} costs Row by row. Infinity is a wall.
   */
  constructor({ name, note, width, height, start, goal }, costs) {
    this.name = name;
    this.note = note;
    this.width = width;
    this.height = height;
    this.start = start;
    this.goal = goal;
    this.costs = costs;
    this.size = costs.length;
    this.cheapest = 1;
    this.dearest = 10;
    for (let cell = 0; cell < costs.length; cell++) {
      if (costs[cell] < this.cheapest) this.cheapest = costs[cell];
      if (costs[cell] > this.dearest && costs[cell] < Infinity) this.dearest = costs[cell];
    }
  }

  /** @param {Outline & {lengths: ArrayLike<number>, costs: ArrayLike<number>}} map */
  static fromRuns(map) {
    const costs = new Float64Array(map.width * map.height);
    for (let run = 0, cell = 0; run < map.lengths.length; cell += map.lengths[run++]) {
      costs.fill(map.costs[run], cell, cell + map.lengths[run]);
    }
    return new GridBoard(map, costs);
  }

  runs() {
    const [lengths, costs] = /** @type {number[][]} */ ([[], []]);
    for (let cell = 0, first = 0; cell < this.size; cell++) {
      if (this.costs[cell + 1] === this.costs[cell]) continue;
      lengths.push(cell + 1 - first);
      costs.push(this.costs[cell]);
      first = cell + 1;
    }
    return { lengths, costs };
  }

  get summary() {
    return `${this.width} × ${this.height} cells`;
  }

  /** @param {number[]} place */
  cellOf([x, y]) {
    return y * this.width + x;
  }

  /** @type {(cell: number, cost: number) => void} */
  paint(cell, cost) {
    this.costs[cell] = cost;
    this.painted.push(cell);
    this.#encoded = null;
  }

  /** @param {number[]} place */
  canStand(place) {
    return this.costs[this.cellOf(place)] < Infinity;
  }

  /** @param {Settings} settings */
  rowHeight({ moves }) {
    return moves === "hex" ? HEX_ROW : 1;
  }

  /** @param {Settings} settings */
  bounds(settings) {
    const [row, isHex] = [this.rowHeight(settings), settings.moves === "hex"];
    const cell = 1 / row;
    const [width, height] = [this.width + (isHex ? 0.5 : 0), (this.height - 1) * row + cell];
    return { left: -0.5, top: -cell / 2, width, height, finest: 3 };
  }

  /** @type {(place: number[], settings: Settings) => Point} */
  pointOf([x, y], { moves }) {
    return moves === "hex" ? [x + (y & 1) / 2, y * HEX_ROW] : [x, y];
  }

  /**
   * The cell whose centre is nearest, or null well outside the map.
   * @type {(point: Point, settings: Settings) => number[] | null}
   */
  placeAt([x, y], settings) {
    const row = y / this.rowHeight(settings);
    const [near, other] = [Math.floor(row), Math.ceil(row)].map((line) => {
      const place = [Math.round(x - this.pointOf([0, line], settings)[0]), line];
      const [centreX, centreY] = this.pointOf(place, settings);
      return { place, gap: Math.hypot(centreX - x, centreY - y) };
    });
    const { place } = near.gap <= other.gap ? near : other;
    const inside = this.clamped(place);
    return inside[0] === place[0] && inside[1] === place[1] ? inside : null;
  }

  /** @param {number[]} place */
  clamped([x, y]) {
    return [clamp(x, 0, this.width - 1), clamp(y, 0, this.height - 1)];
  }

  /**
   * A node as the command line gives it: a cell, or the corner of a wall.
   * @type {(node: number, answer: Answer) => Point}
   */
  nodeValue(node, { points }) {
    return points
      ? [points[2 * node], points[2 * node + 1]]
      : [node % this.width, Math.floor(node / this.width)];
  }

  /** @type {(node: number, answer: Answer, settings: Settings) => Point} */
  nodePoint(node, answer, settings) {
    return this.pointOf(this.nodeValue(node, answer), settings);
  }

  /** @type {(node: number, answer: Answer) => string} */
  nodeName(node, answer) {
    return `(${this.nodeValue(node, answer).join(", ")})`;
  }

  /** @param {number[]} place */
  describe(place) {
    const cost = this.costs[this.cellOf(place)];
    return `(${place.join(", ")}) ${cost < Infinity ? `costs ${Number(cost.toPrecision(6))}` : "is a wall"}`;
  }

  /** @type {(settings: Settings, trace: boolean) => Promise<Answer>} */
  search(settings, trace) {
    const ends = { from: `${this.start}`, to: `${this.goal}` };
    const query = {
      ...applicable(settings, this),
      ...ends,
      size: `${this.width},${this.height}`,
      trace,
    };
    return ask("search", query, (this.#encoded ??= this.#encode()));
  }

  #encode() {
    const { lengths, costs } = this.runs();
    const bytes = new DataView(new ArrayBuffer(lengths.length * RUN_BYTES));
    lengths.forEach((length, run) => {
      bytes.setUint32(run * RUN_BYTES, length, true);
      bytes.setFloat64(run * RUN_BYTES + 4, costs[run], true);
    });
    return new Blob([bytes]);
  }

  newPicture() {
    return new GridPicture(this);
  }
}
