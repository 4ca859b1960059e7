// The page's state, and every way in which it changes. Other modules listen, and show their part.

import { Pane } from "./pane.js";
import { DEFAULTS, suited } from "./settings.js";
import { readColours } from "./theme.js";
import { Camera } from "./view.js";

/**
 * @typedef {import("./grid-board.js").GridBoard | import("./network-board.js").GraphBoard
 *   | import("./network-board.js").RoadBoard} Board
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {{undo: () => void, redo: () => void}} Change
 * @typedef {"board" | "settings" | "step" | "history"} Topic
 */

const MOST_UNDONE = 200;

export class App {
  camera = new Camera();
  colours = readColours();
  /** The step on show. Infinity follows the end of the search as it changes. */
  step = Infinity;
  isComparing = false;
  isDragging = false;
  /** @type {number[] | null} The keyboard's place on the map. */
  cursor = null;
  /** @type {Change[]} */
  done = [];
  /** @type {Change[]} */
  undone = [];
  #events = new EventTarget();
  #frame = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.allPanes = [new Pane(this, "A", DEFAULTS), new Pane(this, "B", DEFAULTS)];
    this.active = this.allPanes[0];
  }

  get panes() {
    return this.allPanes.slice(0, this.isComparing ? 2 : 1);
  }

  /** The steps of the longest search on show. */
  get steps() {
    return Math.max(...this.panes.map((pane) => pane.result?.trace.steps ?? 0));
  }

  /** @type {(topic: Topic, listener: () => void) => void} */
  on(topic, listener) {
    this.#events.addEventListener(topic, listener);
  }

  /** @param {...Topic} topics */
  #announce(...topics) {
    for (const topic of topics) this.#events.dispatchEvent(new Event(topic));
  }

  /**
   * Shows a map, with one set of settings or two, in a way that can be undone.
   * @type {(board: Board, settings?: Settings[]) => void}
   */
  open(board, settings) {
    const [oldBoard, oldSettings] = [this.board, this.panes.map((pane) => pane.settings)];
    const redo = () => this.show(board, settings ?? oldSettings);
    redo();
    this.record({ undo: () => this.show(oldBoard, oldSettings), redo });
  }

  /** @type {(board: Board, settings: Settings[]) => void} */
  show(board, settings) {
    this.board = board;
    this.cursor = null;
    this.camera.reset();
    this.allPanes.forEach(
      (pane, at) => (pane.settings = suited(settings[at] ?? pane.settings, board)),
    );
    this.#announce("board");
    this.compare(settings.length > 1 && board.kind !== "road");
  }

  /** @param {boolean} isComparing */
  compare(isComparing) {
    this.isComparing = isComparing;
    this.allPanes[1].root.hidden = !isComparing;
    this.activate(this.panes[this.panes.length - 1]);
    this.search();
  }

  /**
   * Chooses the pane whose settings and open list are on show.
   * @param {Pane} pane
   */
  activate(pane) {
    this.active = pane;
    for (const each of this.allPanes) each.root.classList.toggle("active", each === pane);
    this.#announce("settings", "step");
  }

  /** @param {Partial<Settings>} changes */
  adjust(changes) {
    this.active.settings = { ...this.active.settings, ...changes };
    this.#announce("settings");
    this.search([this.active]);
  }

  /** @param {Pane[]} panes */
  search(panes = this.panes) {
    this.seek(Infinity);
    for (const pane of panes) pane.search();
  }

  /** @param {number} step */
  seek(step) {
    this.step = step;
    for (const pane of this.panes) pane.result?.trace.seek(step);
    this.#announce("step");
    this.redraw();
  }

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      for (const pane of this.panes) pane.draw();
    });
  }

  /** @param {Change} change */
  record(change) {
    this.done = [...this.done.slice(1 - MOST_UNDONE), change];
    this.undone = [];
    this.#announce("history");
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const change = this.isDragging ? undefined : from.pop();
    if (!change) return;
    to.push(change);
    change[way]();
    this.#announce("history");
  }
}
