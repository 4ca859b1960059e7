// Which part of the map is in view. The camera counts in shares of the map, so panes of any size
// and cell shape show the same place.

/**
 * @typedef {[number, number]} Point
 * @typedef {{left: number, top: number, width: number, height: number, finest: number}} Bounds
 *   `finest` is the shortest length worth filling the screen with.
 */

const MARGIN = 12;

export class Camera {
  zoom = 1;
  /** @type {Point} */
  centre = [0.5, 0.5];

  reset() {
    this.zoom = 1;
    this.centre = [0.5, 0.5];
  }
}

/** A camera applied to one canvas: pixel = `offset` + `scale` × point. */
export class View {
  /**
   * @param {Camera} camera
   * @param {Bounds} bounds
   * @param {number} width
   * @param {number} height
   */
  constructor(camera, bounds, width, height) {
    const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, 1);
    this.camera = camera;
    this.bounds = bounds;
    this.width = width;
    this.height = height;
    this.fit = Math.min(room(width) / bounds.width, room(height) / bounds.height);
    this.scale = this.fit * camera.zoom;
    this.offsetX = width / 2 - this.scale * (bounds.left + camera.centre[0] * bounds.width);
    this.offsetY = height / 2 - this.scale * (bounds.top + camera.centre[1] * bounds.height);
  }

  /** @type {(point: Point) => Point} */
  toPixel([x, y]) {
    return [this.offsetX + x * this.scale, this.offsetY + y * this.scale];
  }

  /** @type {(pixel: Point) => Point} */
  toPoint([x, y]) {
    return [(x - this.offsetX) / this.scale, (y - this.offsetY) / this.scale];
  }

  /** @type {(pixel: Point, slack: number) => boolean} */
  shows([x, y], slack) {
    return x > -slack && y > -slack && x < this.width + slack && y < this.height + slack;
  }

  /**
   * Zooms, and moves the camera so that what is at one pixel comes to be at another.
   * @type {(from: Point, to: Point, factor?: number) => void}
   */
  carry(from, to, factor = 1) {
    const { camera, bounds } = this;
    const [x, y] = this.toPoint(from);
    const closest = Math.max(Math.min(this.width, this.height) / bounds.finest / this.fit, 1);
    camera.zoom = clamp(camera.zoom * factor, 0.5, closest);
    const scale = this.fit * camera.zoom;
    camera.centre = [
      clamp((x - (to[0] - this.width / 2) / scale - bounds.left) / bounds.width, 0, 1),
      clamp((y - (to[1] - this.height / 2) / scale - bounds.top) / bounds.height, 0, 1),
    ];
  }

  /** @returns {Point} */
  get middle() {
    return [this.width / 2, this.height / 2];
  }
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
