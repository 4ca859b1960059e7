// Replays the engine's events. Step n is the state after n expansions and all that they opened.
//
// Invariant: `latest` holds each node's last event before `cursor`. Each event remembers the one it
// replaced, so going back costs as little as going on.

export const OPEN = 0;
export const UPDATE = 1;
export const EXPAND = 2;
export const NO_PARENT = 0xffffffff;

export class Trace {
  cursor = 0;
  step = 0;

  /** @param {import("./api.js").Answer} answer */
  constructor(answer) {
    const { kind = new Uint8Array(), node = new Uint32Array() } = answer;
    this.answer = answer;
    /** @type {number[]} The event at which each step ends. */
    this.ends = [];
    let highest = 0;
    for (let event = 0; event < kind.length; event++) {
      if (kind[event] === EXPAND) this.ends.push(event);
      if (node[event] > highest) highest = node[event];
    }
    this.ends.push(kind.length);
    this.steps = this.ends.length - 1;
    this.latest = new Int32Array(highest + 1).fill(-1);
    this.replaced = new Int32Array(kind.length);
  }

  /** @param {number} step */
  seek(step) {
    const { latest, replaced } = this;
    const { node } = this.answer;
    this.step = Math.min(step, this.steps);
    const end = this.ends[this.step];
    let event = this.cursor;
    for (; event < end; event++) {
      replaced[event] = latest[node[event]];
      latest[node[event]] = event;
    }
    for (; event > end; event--) latest[node[event - 1]] = replaced[event - 1];
    this.cursor = end;
  }

  get isAtEnd() {
    return this.step === this.steps;
  }

  /** The event that began this step, or -1 before the first. */
  get current() {
    return this.step > 0 ? this.ends[this.step - 1] : -1;
  }

  /**
   * The event that says how a node stands now, or -1 if it has not been reached.
   * @param {number} node
   */
  stateOf(node) {
    return node < this.latest.length ? this.latest[node] : -1;
  }

  /**
   * Visits the standing event of each node that has been reached.
   * @param {(event: number) => void} visit
   */
  forEachReached(visit) {
    const { latest, cursor } = this;
    const { node } = this.answer;
    for (let event = 0; event < cursor; event++) if (latest[node[event]] === event) visit(event);
  }

  /**
   * The size of the open list, and its first events in the engine's order.
   * @param {number} most
   */
  openList(most) {
    const { kind, f, h } = this.answer;
    /** @type {number[]} */
    const first = [];
    let count = 0;
    this.forEachReached((event) => {
      if (kind[event] === EXPAND) return;
      count++;
      let place = first.length;
      while (place > 0 && (f[event] - f[first[place - 1]] || h[event] - h[first[place - 1]]) < 0) {
        place--;
      }
      if (place === most) return;
      first.splice(place, 0, event);
      if (first.length > most) first.pop();
    });
    return { count, first };
  }

  /** The path to draw: the answer at the end, and before it the parents of the current node. */
  get path() {
    const { path, node, parent } = this.answer;
    if (this.isAtEnd) return path;
    const nodes = [];
    let event = this.current;
    for (; event >= 0 && nodes.length <= this.step; event = this.stateOf(parent[event])) {
      nodes.push(node[event]);
    }
    return nodes.reverse();
  }
}
