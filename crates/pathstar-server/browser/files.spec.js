import { readFileSync } from "node:fs";
import { expect, find, fromRoot, serve, test } from "./fixtures.js";

test("a bad file is explained, and leaves the map as it was", async ({ page, playground }) => {
  await playground.drop({ "<b>bad.txt": "S.?\n..G\n" });
  await expect(playground.notice).toContainText("<b>bad.txt");
  await expect(playground.notice).toContainText("line 1");
  await expect(page).toHaveTitle("Rooms · pathstar");
});

test("an ambiguous file asks how to read it", async ({ playground }) => {
  await playground.drop({ "numbers.csv": "S,3,G\n0,0,0\n" });
  await playground.button("Numbers are costs").click();
  await expect(playground.cost()).toHaveText("4");
});

test("a graph's names stay text", async ({ page, playground }) => {
  await playground.open("edges.csv", "from,to,cost\n<i>a</i>,b,2\nb,c,3\n");
  await expect(playground.cost()).toHaveText("5");
  await playground.button("First step").click();
  await expect(playground.sentence).toContainText("<i>a</i>");
  await expect(page.locator("#open-list td").first()).toHaveText("<i>a</i>");
});

test("a graph can be dropped with its table of nodes", async ({ playground }) => {
  const [edges, nodes] = ["towns.csv", "towns.estimates.csv"].map((name) =>
    readFileSync(fromRoot(`examples/maps/${name}`)),
  );
  await playground.open("towns.csv", edges, { "towns.estimates.csv": nodes });
  await playground.button("First step").click();
  await expect(playground.page.locator("#open-list td").nth(2)).not.toHaveText("0");
});

test("a ROS map comes with its image, and its unknown space is a wall", async ({
  page,
  playground,
}) => {
  const yaml =
    "image: lab.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.196\noccupied_thresh: 0.65\n";
  await playground.drop({ "lab.yaml": yaml });
  await expect(playground.notice).toContainText("lab.pgm");
  await playground.open("lab.yaml", yaml, { "lab.pgm": "P2 3 2 255 254 205 254 254 254 254\n" });
  expect(readFileSync(await playground.exported("map"), "utf8")).toMatch(/^[.SG]#[.SG]\n/);
  await page.getByLabel("Radius in metres").fill("0.2");
  await playground.button("Apply").click();
  await expect(page.locator("#summary")).toContainText("radius is 0.2 m");
});

test("two clicks on a road map give a route that obeys a one-way street", async ({
  page,
  playground,
}) => {
  // A block 0.01 degrees square on the equator, whose south side leads only east.
  const nodes = [
    [0, 0],
    [0.01, 0],
    [0.01, 0.01],
    [0, 0.01],
  ].map(([lon, lat], at) => `<node id="${at + 1}" lon="${lon}" lat="${lat}"/>`);
  const way = (id, refs, oneway) =>
    `<way id="${id}">${refs.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="highway" v="residential"/><tag k="oneway" v="${oneway}"/></way>`;
  await playground.open(
    "block.osm",
    `<osm version="0.6">${nodes.join("")}${way(1, [1, 2], "yes")}${way(2, [2, 3, 4, 1], "no")}</osm>`,
  );
  await expect(page.locator("#summary")).toContainText("© OpenStreetMap");
  const at = await playground.cells(118, 118);
  const kilometres = async () =>
    parseFloat(await playground.pane().locator("dd").last().textContent());
  for (const [from, to, sides] of [
    [20, 80, 0.6],
    [70, 30, 3.6],
  ]) {
    await page.mouse.click(...at(from + 8.5, 108));
    await page.mouse.click(...at(to + 8.5, 108));
    await expect.poll(kilometres).toBeCloseTo(sides * 1.11, 1);
  }
});

test("a shared link reopens the scene, and a cut one says so", async ({ page, playground }) => {
  await playground.choose({ preset: "Maze", moves: "4" });
  await playground.button("Compare").click();
  await playground.settled();
  const captions = await page.locator(".caption").allTextContents();
  await playground.button("Share").click();
  await expect(page).toHaveURL(/#scene=/);
  const link = page.url();
  await page.reload();
  await expect(page).toHaveTitle("Shared scene · pathstar");
  await expect(page.locator(".caption")).toHaveText(captions);
  await page.goto(link.slice(0, -20));
  await expect(playground.notice).toContainText("damaged or cut short");
});

test("the command line finds the exported path on the exported map", async ({ playground }) => {
  await playground.choose({ preset: "Swamp" });
  const path = JSON.parse(readFileSync(await playground.exported("path")));
  expect(find(await playground.exported("map"), "--algorithm", "astar").cost).toBeCloseTo(
    path.cost,
    9,
  );
  expect([path.path[0], path.path.at(-1)]).toEqual([
    [2, 8],
    [28, 8],
  ]);
  expect(
    readFileSync(await playground.exported("picture"))
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");
});

test("the page opens with the map that the server was given", async ({ page, playground }) => {
  const server = await serve(fromRoot("examples/maps/rooms.txt"));
  try {
    await page.goto(server.url);
    await expect(playground.cost()).toHaveText("34.73");
  } finally {
    expect(await server.stop()).toBe(0);
  }
});

test("a search of a million cells can be scrubbed", async ({ page, playground }) => {
  const row = ".".repeat(1023);
  await playground.open("large.txt", `S${row}\n${`.${row}\n`.repeat(1022)}${row}G\n`);
  await playground.choose({ moves: "4" });
  await playground.choose({ algorithm: "bfs" });
  await expect(playground.cost()).toHaveText("2,046");
  await expect(playground.sentence).toContainText("The recording stops at its limit");
  await page.locator("#scrub").fill("5050");
  await expect(playground.sentence).toContainText("99 moves from the start");
});
