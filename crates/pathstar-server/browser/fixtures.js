// A real `pathstar serve`, and a page that fails its test if anything reaches the console.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const PATHSTAR = process.env.PATHSTAR ?? fromRoot("target/debug/pathstar");

export async function serve(...args) {
  const server = spawn(PATHSTAR, ["serve", "--port", "0", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = once(server, "exit");
  const [line] = await Promise.race([once(server.stdout, "data"), exit]);
  const url = /http:\S+/.exec(line)?.[0];
  if (!url) throw new Error(`pathstar serve ended with status ${line}`);
  return { url, stop: async () => server.kill() && (await exit)[0] };
}

/** The command line's answer, to hold the page's against. */
export const find = (...args) =>
  JSON.parse(execFileSync(PATHSTAR, ["find", ...args, "--format", "json"]));

export class Playground {
  constructor(page) {
    this.page = page;
    this.notice = page.locator("#notice");
    this.sentence = page.locator("#sentence");
  }

  pane(side = 0) {
    return this.page.locator(".pane").nth(side);
  }

  cost(side) {
    return this.pane(side).locator("dd").first();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async settled() {
    await expect(this.page.locator("body[data-kind]")).toBeVisible();
    await expect(this.page.locator(".pane[aria-busy=true]")).toHaveCount(0);
  }

  async choose(menus) {
    for (const [id, value] of Object.entries(menus))
      await this.page.locator(`#${id}`).selectOption(value);
    await this.settled();
  }

  /** Drops files, given as their content by name. */
  async drop(files) {
    const contents = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString("base64"),
    ]);
    const dataTransfer = await this.page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, text] of contents) {
        transfer.items.add(
          new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name),
        );
      }
      return transfer;
    }, contents);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Drops a map and waits for it to be searched. */
  async open(name, content, companions = {}) {
    await this.drop({ ...companions, [name]: content });
    await expect(this.page).toHaveTitle(`${name} · pathstar`);
    await this.settled();
  }

  /** A function from a cell to its place on the screen, for a whole map of this size in view. */
  async cells(columns, rows) {
    const { x, y, width, height } = await this.pane().locator("canvas").boundingBox();
    const scale = Math.min((width - 24) / columns, (height - 24) / rows);
    return (column, row) => [
      x + width / 2 + (column - (columns - 1) / 2) * scale,
      y + height / 2 + (row - (rows - 1) / 2) * scale,
    ];
  }

  /** The colour on the canvas at a place on the screen. */
  colourAt(place) {
    return this.pane()
      .locator("canvas")
      .evaluate(async (canvas, [x, y]) => {
        await new Promise(requestAnimationFrame);
        const { left, top } = canvas.getBoundingClientRect();
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, Math.round(left - x), Math.round(top - y));
        return `${copy.getImageData(0, 0, 1, 1).data}`;
      }, place);
  }

  async exported(name) {
    await this.button("Export").click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.locator(`#export-${name}`).click(),
    ]);
    return download.path();
  }
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  playground: async ({ page, server }, use) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    const playground = new Playground(page);
    await page.goto(server.url);
    await playground.settled();
    await use(playground);
    expect(errors).toEqual([]);
  },
});

export { expect };
