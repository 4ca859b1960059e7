// The open list of the active pane, and the sentence on its current step.

import { element, make } from "./dom.js";
import { counted, inColumn, number, sentence } from "./words.js";

const ROWS = 8;

/** @param {import("./app.js").App} app */
export function setUpInspector(app) {
  let frame = 0;
  const show = () => {
    frame = 0;
    const { result, problem, letter } = app.active;
    const { count, first } = result?.trace.cursor
      ? result.trace.openList(ROWS)
      : { count: 0, first: [] };
    const text = result ? sentence(result, first) : problem ? "No search ran." : "Searching…";
    element("sentence").textContent = app.isComparing ? `${letter}: ${text}` : text;
    element("open-count").textContent =
      count > ROWS ? `first ${ROWS} of ${number(count)}` : counted(count, "node");
    element("open-list").replaceChildren(...(result ? rows(result, first) : []));
  };
  app.on("step", () => (frame ||= requestAnimationFrame(show)));
}

/** @type {(result: import("./pane.js").Result, events: number[]) => HTMLElement[]} */
function rows({ trace: { answer, current }, board }, events) {
  const columns = [answer.g, answer.h, answer.f];
  const isWhole = events.every((event) =>
    columns.every((column) => Number.isInteger(column[event])),
  );
  const cell = (/** @type {number} */ value) => make("td", inColumn(value, isWhole));
  return events.map((event) => {
    const name = make("td", board.nodeName(answer.node[event], answer));
    const row = make("tr", name, ...columns.map((column) => cell(column[event])));
    row.classList.toggle("new", event > current);
    return row;
  });
}
