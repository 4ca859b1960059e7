// One map with one set of settings: its canvas, its figures, and the search that they show.

import { element, find, make, messageOf, penOf } from "./dom.js";
import { circle, stroke } from "./marks.js";
import { Trace } from "./trace.js";
import { View, clamp } from "./view.js";
import { figures, title, verdict, withoutOptions } from "./words.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./app.js").Board} Board
 * @typedef {{trace: Trace, settings: Settings, board: Board}} Result
 */

/** On larger maps, only the path follows a drag. The trace comes when the drag ends. */
const MOST_TRACED_LIVE = 70_000;

export class Pane {
  /** @type {Result | null} */
  result = null;
  /** Why there is no result. */
  problem = "";
  /** @type {ReturnType<Board["newPicture"]> | null} */
  #picture = null;
  #isSearching = false;
  #isStale = false;

  /**
   * @param {import("./app.js").App} app
   * @param {string} letter
   * @param {Settings} settings
   */
  constructor(app, letter, settings) {
    this.app = app;
    this.letter = letter;
    this.settings = settings;
    this.root = find(
      ".pane",
      HTMLElement,
      document.importNode(find("#pane", HTMLTemplateElement).content, true),
    );
    this.canvas = find("canvas", HTMLCanvasElement, this.root);
    this.#part("letter").textContent = letter;
    element("panes").append(this.root);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  get view() {
    const { app, canvas } = this;
    return new View(
      app.camera,
      app.board.bounds(this.settings),
      canvas.clientWidth,
      canvas.clientHeight,
    );
  }

  /** Searches again. One request runs at a time, and changes meanwhile share the next. */
  async search() {
    this.#isStale = true;
    this.#part("title").textContent = title(this.settings, this.app.board);
    if (this.result?.board !== this.app.board) this.#show(null, "");
    if (this.#isSearching) return;
    this.#isSearching = true;
    this.root.ariaBusy = "true";
    while (this.#isStale) {
      this.#isStale = false;
      const {
        settings,
        app: { board, isDragging },
      } = this;
      const outcome = await board
        .search(settings, !isDragging || board.size <= MOST_TRACED_LIVE)
        .then((answer) => ({ trace: new Trace(answer), settings, board }), messageOf);
      if (board !== this.app.board) continue;
      if (typeof outcome === "string") this.#show(null, outcome);
      else this.#show(outcome, "");
    }
    this.#isSearching = false;
    this.root.ariaBusy = "false";
  }

  /** @type {(result: Result | null, problem: string) => void} */
  #show(result, problem) {
    this.result = result;
    this.problem = problem;
    const pairs = result ? figures(result) : [];
    this.#part("figures").replaceChildren(
      ...pairs.map(([name, value]) => make("div", make("dt", name), make("dd", value))),
    );
    const refusal = {
      tone: problem ? "bad" : "",
      lead: problem ? "Refused:" : "",
      text: withoutOptions(problem),
    };
    const { tone, lead, text } = result ? verdict(result) : refusal;
    this.#part("verdict").replaceChildren(make("strong", lead), " ", text);
    this.#part("verdict").dataset.tone = tone;
    this.app.seek(this.app.step);
  }

  draw() {
    const { canvas, app, settings, result } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const [pen, view, { board, colours }] = [penOf(canvas), this.view, app];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    pen.fillStyle = colours.canvas;
    pen.fillRect(0, 0, view.width + 1, view.height + 1);
    if (this.#picture?.board !== board) this.#picture = board.newPicture();
    const trace =
      result?.board === board && result.settings.moves === settings.moves ? result.trace : null;
    this.#picture.draw({ pen, view, colours, settings, board, trace, again: () => app.redraw() });
    if (app.cursor && document.activeElement === canvas) {
      pen.beginPath();
      const radius = board.kind === "grid" ? clamp(view.scale * 0.6, 7, 60) : 16;
      circle(pen, view.toPixel(board.pointOf(app.cursor, settings)), radius);
      stroke(pen, colours.floor, 5);
      stroke(pen, colours.ink, 2);
    }
  }

  /** @param {string} name */
  #part(name) {
    return find(`.${name}`, HTMLElement, this.root);
  }
}
