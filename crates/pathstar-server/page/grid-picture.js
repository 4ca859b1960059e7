// Draws a grid. The ground and the search are bitmaps with a pixel to a cell, repainted only where
// they change, so a frame costs the same on any size of map. Close up, cells get their details.

import { make, penOf } from "./dom.js";
import * as marks from "./marks.js";
import { channels } from "./theme.js";
import { EXPAND, NO_PARENT } from "./trace.js";
import { clamp } from "./view.js";

/**
 * @typedef {import("./marks.js").Frame} Frame
 * @typedef {import("./view.js").Point} Point
 * @typedef {(cell: number, centre: Point) => void} Visit
 */

/** The pixels that a cell needs for each kind of detail. */
const ROOM_FOR = { ruling: 7, hexagons: 7, texture: 10, arrows: 15, costs: 20, values: 52 };
const SHADES = 32;

class Bitmap {
  /** @param {{width: number, height: number}} size */
  constructor({ width, height }) {
    this.canvas = Object.assign(make("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.firstChanged = Infinity;
    this.lastChanged = -1;
  }

  /** @type {(cell: number, pixel: number) => void} */
  set(cell, pixel) {
    this.pixels[cell] = pixel;
    if (cell < this.firstChanged) this.firstChanged = cell;
    if (cell > this.lastChanged) this.lastChanged = cell;
  }

  clear() {
    this.pixels.fill(0);
    [this.firstChanged, this.lastChanged] = [0, this.pixels.length - 1];
  }

  flushed() {
    const { width } = this.image;
    if (this.lastChanged >= 0) {
      const [top, bottom] = [this.firstChanged, this.lastChanged].map((cell) =>
        Math.floor(cell / width),
      );
      penOf(this.canvas).putImageData(this.image, 0, 0, 0, top, width, bottom - top + 1);
      [this.firstChanged, this.lastChanged] = [Infinity, -1];
    }
    return this.canvas;
  }
}

/** @param {number[]} rgba */
const toPixel = (rgba) => new Uint32Array(Uint8ClampedArray.from(rgba).buffer)[0];

/** @param {number} pixel */
const toColour = (pixel) =>
  `#${Array.from(new Uint8Array(Uint32Array.of(pixel).buffer), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;

export class GridPicture {
  /** What the bitmaps show so far. */
  #shown = { colours: {}, edits: 0, trace: /** @type {Frame["trace"]} */ (null), events: 0 };

  /** @param {import("./grid-board.js").GridBoard} board */
  constructor(board) {
    this.board = board;
    this.ground = new Bitmap(board);
    this.search = new Bitmap(board);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const {
      view: { scale },
      settings,
      trace,
    } = frame;
    const isOnCells = trace !== null && !trace.answer.points;
    this.#catchUp(frame.colours, isOnCells ? trace : null);
    if (settings.moves === "hex" && scale >= ROOM_FOR.hexagons) this.#drawHexagons(frame);
    else this.#drawSquares(frame);
    if (!isOnCells || trace.answer.algorithm === "jps") {
      if (trace && trace.cursor < 50_000) marks.drawParentLines(frame);
    } else if (scale >= ROOM_FOR.arrows) {
      this.#drawArrows(frame);
    }
    if (scale >= ROOM_FOR.texture) this.#drawCosts(frame);
    const hasValues = isOnCells && scale >= ROOM_FOR.values;
    marks.drawPaths(frame, scale, hasValues);
    if (!isOnCells) marks.drawReachedNodes(frame, clamp(scale * 0.22, 1.5, 6));
    if (hasValues) this.#drawValues(frame);
    marks.drawCurrent(frame, hasValues ? scale * 0.44 : clamp(scale * 0.42, 6, 16));
    marks.drawEnds(frame, hasValues ? scale * 0.155 : clamp(scale * 0.45, 8, 17));
  }

  /** @type {(colours: Frame["colours"], trace: Frame["trace"]) => void} */
  #catchUp(colours, trace) {
    const { board, ground, search } = this;
    const shown = this.#shown;
    const isNewTheme = shown.colours !== colours;
    if (isNewTheme || shown.edits < board.painted.length) {
      const pixelFor = this.#groundPixels(colours);
      const repaint = (/** @type {number} */ cell) => ground.set(cell, pixelFor(board.costs[cell]));
      if (isNewTheme) for (let cell = 0; cell < board.size; cell++) repaint(cell);
      else board.painted.slice(shown.edits).forEach(repaint);
    }
    if (isNewTheme || shown.trace !== trace) {
      if (shown.events) search.clear();
      shown.events = 0;
    }
    if (trace) {
      const { node, kind } = trace.answer;
      const [open, closed] = [colours.open, colours.closed].map(channels).map(toPixel);
      const end = Math.max(shown.events, trace.cursor);
      for (let event = Math.min(shown.events, trace.cursor); event < end; event++) {
        const state = trace.latest[node[event]];
        search.set(node[event], state < 0 ? 0 : kind[state] === EXPAND ? closed : open);
      }
    }
    this.#shown = { colours, edits: board.painted.length, trace, events: trace?.cursor ?? 0 };
  }

  /**
   * Dearer ground is darker, on a scale of ratios.
   * @param {Frame["colours"]} colours
   */
  #groundPixels(colours) {
    const { cheapest, dearest } = this.board;
    const [floor, rough, wall] = [colours.floor, colours.rough, colours.wall].map(channels);
    const shades = Array.from({ length: SHADES + 1 }, (_, shade) =>
      toPixel(floor.map((from, at) => from + ((rough[at] - from) * shade) / SHADES)),
    );
    const [wallPixel, perLog] = [toPixel(wall), SHADES / (Math.log(dearest) - Math.log(cheapest))];
    return (/** @type {number} */ cost) => {
      if (cost === Infinity) return wallPixel;
      return shades[
        cost === cheapest ? 0 : clamp(Math.ceil(Math.log(cost / cheapest) * perLog), 0, SHADES)
      ];
    };
  }

  /** @param {Frame} frame */
  #visible({ view, settings }) {
    const row = this.board.rowHeight(settings);
    const [[x0, y0], [x1, y1]] = [view.toPoint([0, 0]), view.toPoint([view.width, view.height])];
    const [left, top] = this.board.clamped([Math.floor(x0) - 1, Math.floor(y0 / row) - 1]);
    const [right, bottom] = this.board.clamped([Math.ceil(x1) + 1, Math.ceil(y1 / row) + 1]);
    return { left, top, columns: right - left + 1, rows: bottom - top + 1, row };
  }

  /** @type {(frame: Frame, visit: Visit) => void} */
  #forEachVisible(frame, visit) {
    const { board } = this;
    const { left, top, columns, rows } = this.#visible(frame);
    for (let y = top; y < top + rows; y++) {
      for (let x = left; x < left + columns; x++) {
        visit(y * board.width + x, frame.view.toPixel(board.pointOf([x, y], frame.settings)));
      }
    }
  }

  /** @param {Frame} frame */
  #drawSquares(frame) {
    const { pen, view, colours } = frame;
    const { left, top, columns, rows, row } = this.#visible(frame);
    const [x, y] = view.toPixel([left - 0.5, (top - 0.5) * row]);
    const [width, height] = [columns * view.scale, rows * row * view.scale];
    pen.imageSmoothingEnabled = view.scale * devicePixelRatio < 2;
    for (const bitmap of [this.ground, this.search]) {
      pen.drawImage(bitmap.flushed(), left, top, columns, rows, x, y, width, height);
    }
    if (view.scale < ROOM_FOR.ruling) return;
    const hair = 1 / devicePixelRatio;
    const sharp = (/** @type {number} */ at) => Math.round(at / hair) * hair;
    pen.fillStyle = colours.ruling;
    for (let line = 0; line <= columns; line++)
      pen.fillRect(sharp(x + line * view.scale), y, hair, height);
    for (let line = 0; line <= rows; line++)
      pen.fillRect(x, sharp(y + line * view.scale), width, hair);
  }

  /** @param {Frame} frame */
  #drawHexagons(frame) {
    const { pen, view } = frame;
    // A little short of full size, so that the gaps are the ruling.
    const half = view.scale / 2 - 0.5;
    const side = half / Math.sqrt(3);
    /** @type {Map<number, string>} */
    const colourOf = new Map();
    this.#forEachVisible(frame, (cell, [x, y]) => {
      pen.beginPath();
      pen.moveTo(x, y - 2 * side);
      pen.lineTo(x + half, y - side);
      pen.lineTo(x + half, y + side);
      pen.lineTo(x, y + 2 * side);
      pen.lineTo(x - half, y + side);
      pen.lineTo(x - half, y - side);
      for (const pixel of [this.ground.pixels[cell], this.search.pixels[cell]]) {
        if (!colourOf.has(pixel)) colourOf.set(pixel, toColour(pixel));
        if (pixel) marks.fill(pen, colourOf.get(pixel) ?? "");
      }
    });
  }

  /** @param {Frame} frame */
  #drawArrows(frame) {
    const {
      pen,
      view: { scale },
      colours,
      trace,
    } = frame;
    const hasValues = scale >= ROOM_FOR.values;
    pen.beginPath();
    this.#forEachVisible(frame, (cell, centre) => {
      const parent = trace?.answer.parent[trace.stateOf(cell)] ?? NO_PARENT;
      if (parent === NO_PARENT) return;
      const to = marks.pixelOf(frame, parent);
      // Numbers need the middle of the cell, so beside them an arrow sits on its border.
      const middle = hasValues ? Math.hypot(to[0] - centre[0], to[1] - centre[1]) / 2 : 0;
      const half = scale * (hasValues ? 0.1 : 0.18);
      marks.arrow(pen, centre, to, [middle - half, middle + half], half * 0.7);
    });
    pen.globalAlpha = 0.55;
    marks.stroke(pen, colours.ink, 1.2);
    pen.globalAlpha = 1;
  }

  /**
   * Terrain shows its cost where there is room, and else a dot, so that it differs in more than hue.
   * @param {Frame} frame
   */
  #drawCosts(frame) {
    const {
      pen,
      view: { scale },
      colours,
      trace,
    } = frame;
    marks.setFont(frame, clamp(scale * 0.36, 9, 13));
    pen.fillStyle = colours.ink;
    pen.globalAlpha = 0.6;
    this.#forEachVisible(frame, (cell, [x, y]) => {
      const cost = this.board.costs[cell];
      if (cost === 1 || cost === Infinity) return;
      const isReached = trace !== null && trace.stateOf(cell) >= 0;
      if (!isReached && scale >= ROOM_FOR.costs)
        pen.fillText(marks.brief(cost), x, y + 0.5, scale - 4);
      else pen.fillRect(x + scale * 0.26 - 1, y + scale * 0.26 - 1, 1.5, 1.5);
    });
    pen.globalAlpha = 1;
  }

  /**
   * f in the middle of each reached cell, with g and h above and below it.
   * @param {Frame} frame
   */
  #drawValues(frame) {
    const {
      pen,
      view: { scale },
      colours,
      trace,
    } = frame;
    if (!trace) return;
    const { g, h, f } = trace.answer;
    pen.fillStyle = colours.ink;
    /** @type {[ArrayLike<number>, string, number, number, number][]} */
    const lines = [
      [g, "g ", -0.25, 0.15, 400],
      [f, "", 0.01, 0.22, 650],
      [h, "h ", 0.27, 0.15, 400],
    ];
    for (const [values, prefix, drop, size, weight] of lines) {
      marks.setFont(frame, clamp(scale * size, 9, 22), weight);
      this.#forEachVisible(frame, (cell, [x, y]) => {
        const event = trace.stateOf(cell);
        if (event >= 0) pen.fillText(prefix + marks.brief(values[event]), x, y + drop * scale);
      });
    }
  }
}
