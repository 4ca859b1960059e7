// The light and dark themes. The style sheet owns the colours, and the canvas reads them from it.

import { button } from "./dom.js";

const NAMES = /** @type {const} */ ([
  "canvas",
  "floor",
  "wall",
  "rough",
  "ruling",
  "edge",
  "open",
  "closed",
  "path",
  "start",
  "goal",
  "on-mark",
  "ink",
  "muted",
]);

/** @typedef {Record<(typeof NAMES)[number] | "font", string>} Colours */

/** @returns {Colours} */
export function readColours() {
  const style = getComputedStyle(document.documentElement);
  const colours = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return { ...Object.fromEntries(colours), font: style.fontFamily };
}

/**
 * Follows the system's theme until the user picks one.
 * @param {() => void} onChange
 */
export function setUpTheme(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const apply = () => {
    dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
    onChange();
  };
  system.onchange = apply;
  button("theme").onclick = () => {
    localStorage.setItem("theme", dataset.theme === "dark" ? "light" : "dark");
    apply();
  };
  apply();
}

/**
 * The red, green, blue and alpha of `#rrggbb` or `#rrggbbaa`.
 * @param {string} colour
 */
export const channels = (colour) =>
  [1, 3, 5, 7].map((at) => parseInt(colour.slice(at, at + 2) || "ff", 16));
