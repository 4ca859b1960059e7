// Finding and making elements. Text only ever goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page lacks ${selector}`);
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

let hiding = 0;

/**
 * Buttons under a message, and the label of a number that they need.
 * @typedef {{choices?: [string, (value: number) => void][], field?: string}} Offer
 */

/**
 * Shows a message over the map. A problem stays until it is dismissed.
 * @param {string} text
 * @param {Offer & {isProblem?: boolean, stays?: boolean}} options
 */
export function notify(text, { isProblem = false, stays = isProblem, choices = [], field } = {}) {
  const notice = element("notice");
  const entry = Object.assign(make("input"), {
    type: "number",
    min: 0,
    step: "any",
    required: Boolean(field),
  });
  const buttons = choices.map(([label, choose]) => {
    const choice = make("button", label);
    choice.onclick = () => entry.reportValidity() && choose(entry.valueAsNumber);
    return choice;
  });
  element("notice-text").textContent = text;
  element("notice-choices").replaceChildren(
    ...(field ? [make("label", field, entry)] : []),
    ...buttons,
  );
  notice.classList.toggle("problem", isProblem);
  notice.hidden = false;
  clearTimeout(hiding);
  if (!stays) hiding = setTimeout(dismiss, choices.length ? 12_000 : 5000);
}

export function dismiss() {
  element("notice").hidden = true;
}

/** @param {unknown} error */
export const complain = (error) => notify(messageOf(error), { isProblem: true });
