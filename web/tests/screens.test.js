// The page on each size of screen, under a finger, and for people who use a screen reader.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import axe from "axe-core";

import { inBrowsers, SCREENS, UNDECIDED } from "./driver.js";

const VIEWS = ["Solve", "Steer", "Shortcuts", "Fill"];
const LEAST_BUTTON = 44;

async function showView(page, view) {
  await page.choose(view);
  await page
    .locator(view === "Solve" ? ".total" : ".board")
    .first()
    .waitFor();
}

inBrowsers("axe", (open) => {
  test("finds nothing serious in any view, dialog or theme", async (context) => {
    const page = await open(context, undefined, { bypassCSP: true });
    await page.evaluate(axe.source);
    const inspect = async (place) => {
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      assert.deepEqual(found, [], place);
    };
    for (const theme of ["dark", "light"]) {
      await page.choose(`Use the ${theme} theme`);
      for (const view of VIEWS) await showView(page, view).then(() => inspect(`${view}, ${theme}`));
    }
    await page.give(readFileSync("examples/boards/request.json", "utf8"));
    await page.says("Play left");
    await inspect("a request");
    for (const dialog of ["New", "Open", "Save"]) {
      await page.choose(dialog);
      await inspect(dialog);
      await page.choose("Close");
    }
  });
});

inBrowsers(
  "on a phone",
  (open) => {
    for (const screen of ["phone", "sideways"]) {
      test(`${screen}: the answer is in view with the board, and buttons are large`, async (context) => {
        const page = await open(context, undefined, SCREENS[screen]);
        const { width, height } = SCREENS[screen].viewport;
        await page.getByLabel("Board", { exact: true }).selectOption({ label: "A long snake in a maze" });
        for (const view of VIEWS) {
          await showView(page, view);
          const boxes = (selector) =>
            page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
          for (const { top, bottom } of await boxes(".summary, .board")) assert.ok(top >= 0 && bottom <= height, view);
          for (const box of await boxes("button, select"))
            assert.ok(Math.min(box.width, box.height) >= LEAST_BUTTON - 0.01, view);
          assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, view);
        }
      });
    }
  },
  [
    ["chromium", "phone"],
    ["firefox", "phone"],
  ],
);

// Playwright can give a finger only to Chromium.
inBrowsers(
  "a finger",
  (open) => {
    async function slide(page, from, to, holdMs = 0) {
      const [session, [x, y], [toX, toY]] = [
        await page.context().newCDPSession(page),
        await page.point(from),
        await page.point(to),
      ];
      const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", { x, y });
      if (holdMs) await page.waitForTimeout(holdMs);
      for (let part = 1; part <= 4; part++)
        await touch("touchMove", { x: x + ((toX - x) * part) / 4, y: y + ((toY - y) * part) / 4 });
      await touch("touchEnd");
    }

    test("scrolls by a swipe, and draws after it is held, or by a tap", async (context) => {
      const page = await open(context, "1..@\n....\n....\n....");
      await page.says("3 moves");
      await slide(page, [2, 1], [0, 1], 600);
      await page.says("9 moves");
      await page.touchscreen.tap(...(await page.point([3, 1])));
      await page.says("No route");
      await slide(page, [3, 3], [1, 3]);
      await page.waitForFunction(() => scrollY > 0);
      assert.deepEqual((await page.board()).grid, Array(4).fill(".#.."));
    });

    test("finds the board where it was, while a search runs", async (context) => {
      const page = await open(context);
      await page.says("20 moves");
      const top = async () => (await page.locator(".board").boundingBox()).y;
      const atRest = await top();
      await page.give(UNDECIDED.withoutRoute);
      await page.says("searching");
      assert.equal(await top(), atRest);
    });

    test("does not stall a game by a swipe", async (context) => {
      const page = await open(context);
      await showView(page, "Fill");
      await slide(page, [10, 3], [1, 3]);
      await page.waitForFunction(() => scrollY > 0);
      assert.equal(await page.getByRole("combobox", { name: "Apples" }).inputValue(), "chance");
    });
  },
  [["chromium", "phone"]],
);
