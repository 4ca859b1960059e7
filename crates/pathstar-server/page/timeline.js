// Playing, stepping and scrubbing. Both panes follow one timeline.

import { button, element, input, select } from "./dom.js";
import { number } from "./words.js";

/** At normal speed a long search plays in this time, and a short one at the slowest rate. */
const SECONDS = 8;
const LEAST_STEPS_A_SECOND = 5;

/**
 * @param {import("./app.js").App} app
 * @returns {() => void} Plays from the first step.
 */
export function setUpTimeline(app) {
  const [slider, play] = [input("scrub"), button("play")];
  const shown = () => Math.min(app.step, app.steps);
  /** @type {{position: number, time: number} | null} */
  let playing = null;
  let frame = 0;

  const pause = () => {
    cancelAnimationFrame(frame);
    playing = null;
    play.ariaLabel = "Play";
  };
  const go = (/** @type {number} */ step) => {
    pause();
    app.seek(step >= app.steps ? Infinity : Math.max(step, 0));
  };
  const advance = (/** @type {number} */ time) => {
    if (!playing) return;
    frame = requestAnimationFrame(advance);
    const seconds = Math.max(time - playing.time, 0) / 1000;
    playing.time = time;
    if (app.panes.some((pane) => pane.root.ariaBusy === "true")) return;
    playing.position +=
      seconds * Math.max(app.steps / SECONDS, LEAST_STEPS_A_SECOND) * Number(select("speed").value);
    if (playing.position >= app.steps) go(Infinity);
    else if (Math.floor(playing.position) !== app.step) app.seek(Math.floor(playing.position));
  };
  const playFrom = (/** @type {number} */ step) => {
    pause();
    app.seek(step);
    playing = { position: step, time: performance.now() };
    play.ariaLabel = "Pause";
    frame = requestAnimationFrame(advance);
  };

  play.onclick = () => (playing ? pause() : playFrom(shown() < app.steps ? shown() : 0));
  button("first").onclick = () => go(0);
  button("back").onclick = () => go(shown() - 1);
  button("forward").onclick = () => go(shown() + 1);
  button("last").onclick = () => go(Infinity);
  slider.oninput = () => go(slider.valueAsNumber);
  addEventListener("keydown", (event) => {
    const id = { ",": "back", ".": "forward", p: "play", "[": "first", "]": "last" }[event.key];
    const isTyping =
      event.target instanceof Element && event.target.matches("select, [type=number]");
    if (id && !isTyping && !event.ctrlKey && !event.metaKey) button(id).click();
  });
  app.on("step", () => {
    if (app.step === Infinity) pause();
    slider.max = `${app.steps}`;
    slider.value = `${shown()}`;
    // The label keeps its width, so that the slider stays still under the pointer.
    element("step").style.setProperty("--digits", `${number(app.steps).length}`);
    element("step").textContent = `Step ${number(shown())} of ${number(app.steps)}`;
  });
  return () => playFrom(0);
}
