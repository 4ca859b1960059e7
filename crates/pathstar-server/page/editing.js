// Painting, moving the ends, panning and zooming, by mouse, touch and keyboard.

import { button, element, find, input } from "./dom.js";
import { clamp } from "./view.js";

/**
 * @typedef {import("./app.js").App} App
 * @typedef {import("./pane.js").Pane} Pane
 * @typedef {import("./view.js").Point} Point
 * @typedef {"start" | "goal"} End
 * @typedef {{move: (pixel: Point) => void, finish: () => void, cancel: () => void}} Gesture
 */

const ENDS = /** @type {End[]} */ (["start", "goal"]);
const CLICK_PIXELS = 5;
const ZOOM_STEP = 1.5;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
/** @type {(one: Point, other: Point, share: number) => Point} */
const between = (one, other, share) => [
  one[0] + (other[0] - one[0]) * share,
  one[1] + (other[1] - one[1]) * share,
];

const tool = () => find("[name=tool]:checked", HTMLInputElement).value;

/** Changes to the map that are undone as one. */
class Edit {
  /** @type {{undo: () => void, redo: () => void}[]} */
  #parts = [];

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.board = app.board;
  }

  /** @type {(end: End, place: number[] | null) => void} */
  moveEnd(end, place) {
    const { board } = this;
    const before = board[end];
    if (!place || `${place}` === `${before}` || !board.canStand(place)) return;
    this.#apply({ undo: () => (board[end] = before), redo: () => (board[end] = place) });
  }

  /** @type {(place: number[] | null, cost: number) => void} */
  paint(place, cost) {
    const { board } = this;
    if (!place || board.kind !== "grid") return;
    const cell = board.cellOf(place);
    const before = board.costs[cell];
    if (
      before === cost ||
      (cost === Infinity && ENDS.some((end) => board.cellOf(board[end]) === cell))
    )
      return;
    this.#apply({ undo: () => board.paint(cell, before), redo: () => board.paint(cell, cost) });
  }

  /**
   * What the tool paints. Begun on a cell that already has that, it erases.
   * @param {number[] | null} place
   */
  brush(place) {
    const { board } = this;
    const terrain = clamp(input("terrain-cost").valueAsNumber || 5, 0.1, 99);
    const cost = tool() === "wall" ? Infinity : tool() === "terrain" ? terrain : 1;
    return place && board.kind === "grid" && board.costs[board.cellOf(place)] === cost ? 1 : cost;
  }

  /** @param {import("./app.js").Change} part */
  #apply(part) {
    part.redo();
    this.#parts.push(part);
    this.isUnsearched = true;
  }

  search() {
    if (this.isUnsearched) this.app.search();
    this.isUnsearched = false;
  }

  finish() {
    if (!this.#parts.length) return;
    const redo = () => {
      for (const part of this.#parts) part.redo();
      this.app.search();
    };
    this.app.record({ undo: () => this.undo(), redo });
    this.app.search();
  }

  undo() {
    for (const part of this.#parts.toReversed()) part.undo();
    if (this.#parts.length) this.app.search();
  }
}

/** @param {App} app */
export function setUpEditing(app) {
  for (const pane of app.allPanes) {
    watchPointers(app, pane);
    watchKeys(app, pane);
  }
  button("zoom-in").onclick = () => zoom(app, ZOOM_STEP);
  button("zoom-out").onclick = () => zoom(app, 1 / ZOOM_STEP);
  button("fit").onclick = () => fit(app);
  input("terrain-cost").onfocus = () => (find("[value=terrain]", HTMLInputElement).checked = true);
  for (const way of /** @type {const} */ (["undo", "redo"]))
    button(way).onclick = () => app.travel(way);
  app.on("history", () => {
    button("undo").disabled = !app.done.length;
    button("redo").disabled = !app.undone.length;
  });
  app.on("board", () => (nextEnd = "start"));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    app.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

/** @type {(app: App, factor: number) => void} */
function zoom(app, factor) {
  const { view } = app.active;
  view.carry(view.middle, view.middle, factor);
  app.redraw();
}

/** @param {App} app */
function fit(app) {
  app.camera.reset();
  app.redraw();
}

/** @type {(pane: Pane, pixel: Point) => number[] | null} */
const placeAt = ({ app, view, settings }, pixel) =>
  app.board.placeAt(view.toPoint(pixel), settings);

/** @type {(pane: Pane, place: number[]) => Point} */
const pixelOf = ({ app, view, settings }, place) =>
  view.toPixel(app.board.pointOf(place, settings));

/** @type {(pane: Pane, pixel: Point, isTouch: boolean) => End | undefined} */
function endAt(pane, pixel, isTouch) {
  const { board } = pane.app;
  const reach = Math.max(isTouch ? 20 : 11, board.kind === "grid" ? pane.view.scale / 2 : 14);
  const gap = (/** @type {End} */ end) => distance(pixel, pixelOf(pane, board[end]));
  return ENDS.filter((end) => gap(end) <= reach).sort((one, other) => gap(one) - gap(other))[0];
}

/** @type {End} On a map that cannot be painted, clicks place the start and the goal in turn. */
let nextEnd = "start";

/** @type {(pane: Pane, edit: Edit, place: number[] | null) => void} */
function placeNextEnd(pane, edit, place) {
  edit.moveEnd(nextEnd, place);
  nextEnd = nextEnd === "start" ? "goal" : "start";
  pane.app.redraw();
}

/** @type {(pane: Pane, first: Point, event: PointerEvent) => Gesture} */
function beginGesture(pane, first, event) {
  const { app } = pane;
  const [edit, isMain] = [new Edit(app), event.button === 0];
  const end = isMain ? endAt(pane, first, event.pointerType === "touch") : undefined;
  const isPainting = isMain && app.board.kind === "grid" && tool() !== "pan";
  const cost = isPainting ? edit.brush(placeAt(pane, first)) : 1;
  let [last, isClick] = [first, true];
  /** @param {Point} pixel */
  const move = (pixel) => {
    isClick &&= distance(first, pixel) < CLICK_PIXELS;
    if (end) {
      if (!isClick) edit.moveEnd(end, placeAt(pane, pixel));
    } else if (isPainting) {
      // Samples a quarter of a cell apart leave no gap in a quick stroke.
      const samples = Math.ceil((4 * distance(last, pixel)) / pane.view.scale) + 1;
      for (let at = 1; at <= samples; at++)
        edit.paint(placeAt(pane, between(last, pixel, at / samples)), cost);
    } else {
      pane.view.carry(last, pixel);
      app.redraw();
    }
    last = pixel;
    edit.search();
  };
  app.isDragging = true;
  move(first);
  return {
    move,
    finish() {
      app.isDragging = false;
      if (isMain && isClick && !end && app.board.kind !== "grid")
        placeNextEnd(pane, edit, placeAt(pane, first));
      edit.finish();
    },
    cancel() {
      app.isDragging = false;
      edit.undo();
    },
  };
}

/** @type {(app: App, pane: Pane) => void} */
function watchPointers(app, pane) {
  const { canvas } = pane;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {(event: MouseEvent) => Point} */
  const pixelAt = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  pane.root.onpointerdown = () => app.active === pane || app.activate(pane);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelAt(event));
    app.cursor = null;
    // A second finger means a pinch, so what the first one painted was not meant.
    gesture?.cancel();
    gesture = pointers.size === 1 ? beginGesture(pane, pixelAt(event), event) : null;
  };
  canvas.onpointermove = (event) => {
    const [pixel, before] = [pixelAt(event), pointers.get(event.pointerId)];
    if (!before) {
      const isPanning = app.board.kind === "grid" && tool() === "pan";
      canvas.style.cursor = endAt(pane, pixel, false) ? "grab" : isPanning ? "move" : "crosshair";
      return showPlace(pane, placeAt(pane, pixel));
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    if (!other) return gesture?.move(pixel);
    const factor = (distance(pixel, other) || 1) / (distance(before, other) || 1);
    pane.view.carry(between(before, other, 0.5), between(pixel, other, 0.5), factor);
    app.redraw();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") gesture?.finish();
    else gesture?.cancel();
    gesture = null;
  };
  canvas.onpointerleave = () => showPlace(pane, null);
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    pane.view.carry(
      pixelAt(event),
      pixelAt(event),
      Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)),
    );
    app.redraw();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** @type {(pane: Pane, place: number[] | null) => void} */
function showPlace({ app: { board } }, place) {
  element("place").textContent = place && board.describe(place);
}

/** @type {(pane: Pane, place: number[], way: Point) => number[]} */
function nextPlace(pane, place, [dx, dy]) {
  const { board } = pane.app;
  if (board.kind === "grid") return board.clamped([place[0] + dx, place[1] + dy]);
  if (board.kind === "graph") return [(place[0] + dx + dy + board.size) % board.size];
  return [place[0] + (dx * 16) / pane.view.scale, place[1] + (dy * 16) / pane.view.scale];
}

/** @type {(app: App, pane: Pane) => void} */
function watchKeys(app, pane) {
  pane.canvas.onfocus = () => app.active === pane || app.activate(pane);
  pane.canvas.onblur = () => app.redraw();
  pane.canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, way, edit] = [event.key.toLowerCase(), ARROWS[event.key], new Edit(app)];
    const place = app.cursor ?? app.board.start;
    if (way) {
      app.cursor = nextPlace(pane, place, way);
      if (event.shiftKey) edit.paint(app.cursor, edit.brush(null));
      const [{ view }, pixel] = [pane, pixelOf(pane, app.cursor)];
      if (!view.shows(pixel, -10)) view.carry(pixel, view.middle);
    } else if (key === " " || key === "enter") {
      if (app.board.kind === "grid") edit.paint(place, edit.brush(place));
      else placeNextEnd(pane, edit, place);
    } else if (key === "s" || key === "g") {
      edit.moveEnd(key === "s" ? "start" : "goal", place);
    } else if (key === "+" || key === "=" || key === "-") {
      zoom(app, key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    } else if (key === "0") {
      fit(app);
    } else {
      return;
    }
    event.preventDefault();
    edit.finish();
    showPlace(pane, app.cursor);
    app.redraw();
  };
}
