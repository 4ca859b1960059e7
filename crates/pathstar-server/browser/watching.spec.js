import { expect, test } from "./fixtures.js";

test("each step expands the head of the open list, and stepping back restores it", async ({
  page,
  playground,
}) => {
  await playground.choose({ preset: "First steps", moves: "4" });
  await playground.button("First step").click();
  await expect(playground.sentence).toHaveText(
    "The open list begins with only the start, (1, 3), at g = 0.",
  );
  await playground.button("Step forward").click();
  await expect(playground.sentence).toHaveText(
    "(1, 3) is expanded because its f = 0 + 7 = 7 is the lowest on the open list; it opens 4 neighbours.",
  );
  const list = page.locator("#open-list");
  const afterOneStep = await list.textContent();
  for (let step = 0; step < 12; step++) {
    const head = await list.locator("td").first().textContent();
    await page.keyboard.press(".");
    await expect(playground.sentence).toContainText(`${head} is expanded`);
  }
  await page.locator("#scrub").fill("2");
  await playground.button("Step back").click();
  await expect(list).toHaveText(afterOneStep);
  await playground.choose({ speed: "4" });
  await playground.button("Play").click();
  await expect(playground.sentence).toContainText("The goal, (8, 3), is taken");
  await expect(playground.button("Play")).toBeVisible();
});

test("a comparison says by how much a path is too long, and why", async ({ playground }) => {
  await playground.open("ford.txt", "S999G\n.....\n");
  await playground.choose({ moves: "4" });
  await playground.button("Compare").click();
  await expect(playground.cost(0)).toHaveText("6");
  await expect(playground.cost(1)).toHaveText("28");
  await expect(playground.pane(1).locator("dd").last()).toHaveText("5");
  await expect(playground.pane(1)).toContainText(
    "Costs 22 (367%) more than the shortest path, 6. Greedy search",
  );
  await playground.choose({ algorithm: "dijkstra" });
  await expect(playground.cost(1)).toHaveText("6");
});

test("every kind of move gives its own path, and a refusal names the pair", async ({
  playground,
}) => {
  await playground.open("corner.txt", "S....\n.....\n.....\n....G\n");
  for (const [moves, cost] of [
    ["4", "7"],
    ["8", "5.24"],
    ["hex", "6"],
    ["any", "5"],
  ]) {
    await playground.choose({ moves });
    await expect(playground.cost()).toHaveText(cost);
  }
  await playground.choose({ algorithm: "bfs" });
  await expect(playground.pane()).toContainText(/Refused: .*bfs.*moves any/);
});

test("each stop of the tour shows what it claims", async ({ page, playground }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.button("Take the tour").click();
  for (const [side, claim] of [
    [0, /more than the shortest.*counts moves/],
    [0, /Shortest path/],
    [0, /more than the shortest.*Greedy/],
    [1, /Shortest path/],
    [1, /more than the shortest.*weight/],
  ]) {
    await playground.settled();
    await expect(playground.pane(side).locator(".verdict")).toHaveText(claim);
    await page.locator("#tour-next").click();
  }
  await expect(page.locator("#tour")).toBeHidden();
});
