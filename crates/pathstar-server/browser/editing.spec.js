import { expect, test } from "./fixtures.js";

const FIELD = ".......\n.......\nS.....G\n.......\n.......\n";

test.beforeEach(async ({ playground }) => {
  await playground.open("field.txt", FIELD);
  await playground.choose({ moves: "4" });
  await expect(playground.cost()).toHaveText("6");
});

test("the path follows a wall as it is painted, and undo takes the stroke back", async ({
  page,
  playground,
}) => {
  const at = await playground.cells(7, 5);
  const floor = await playground.colourAt(at(3, 0));
  await page.mouse.move(...at(3, 0));
  await page.mouse.down();
  await page.mouse.move(...at(3, 3));
  await expect(playground.cost()).toHaveText("10");
  await page.mouse.up();
  expect(await playground.colourAt(at(3, 0))).not.toBe(floor);
  await page.keyboard.press("Control+z");
  await expect(playground.cost()).toHaveText("6");
  expect(await playground.colourAt(at(3, 0))).toBe(floor);
  await playground.button("Redo").click();
  await expect(playground.cost()).toHaveText("10");
  await page.mouse.click(...at(3, 4));
  await expect(playground.pane()).toContainText("No path joins the start to the goal");
});

test("terrain has its cost, and the goal can be dragged", async ({ page, playground }) => {
  const at = await playground.cells(7, 5);
  await page.getByLabel("Cost of terrain").fill("2.5");
  await page.mouse.click(...at(3, 2));
  await expect(playground.cost()).toHaveText("7.5");
  await page.mouse.move(...at(6, 2));
  await page.mouse.down();
  await page.mouse.move(...at(1, 0));
  await expect(playground.cost()).toHaveText("3");
  await page.mouse.up();
});

test("the keyboard paints and places the goal", async ({ page, playground }) => {
  await playground.pane().locator("canvas").focus();
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(playground.cost()).toHaveText("8");
  for (const key of ["ArrowRight", "g"]) await page.keyboard.press(key);
  await expect(playground.cost()).toHaveText("4");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("a tap paints, a pinch only zooms, and nothing overflows", async ({ page, playground }) => {
    await page.evaluate(() => scrollTo(0, 0));
    const at = await playground.cells(7, 5);
    await page.touchscreen.tap(...at(3, 2));
    await expect(playground.cost()).toHaveText("8");
    const wall = await playground.colourAt(at(3, 2));
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...cells) => {
      const touchPoints = cells.map((cell) => at(...cell)).map(([x, y], id) => ({ x, y, id }));
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [3, 1]);
    await touch("touchStart", [3, 1], [3, 3]);
    await touch("touchMove", [3, 0], [3, 4]);
    await touch("touchEnd");
    await expect.poll(() => playground.colourAt(at(3.7, 2))).toBe(wall);
    await playground.button("Undo").click();
    await expect(playground.cost()).toHaveText("6");
    await playground.button("Compare").click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
