// Runs tests of the built page in each browser and at each size, and gives them a user's actions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe } from "node:test";

import { findBrowser, openSite } from "../dist/tools/browser.js";

export const LOOP = "..123\n..#@#";
export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 760 } },
  phone: { viewport: { width: 360, height: 700 }, hasTouch: true },
  sideways: { viewport: { width: 740, height: 360 }, hasTouch: true },
};
/** A quick run has each browser and each size once. CI sets the variable, and has every pair. */
const PAIRS = [
  ["chromium", "desktop"],
  ["firefox", "phone"],
  ...(process.env.SNAKEPATH_TEST_SCALE
    ? [
        ["chromium", "phone"],
        ["firefox", "desktop"],
      ]
    : []),
];
const TIMEOUT_MS = 30_000;

/** The board on a line of one of the benchmarks' sets, as JSON. Lines count from 1. */
export function corpusBoard(set, line) {
  return readFileSync(`benches/corpus/${set}.jsonl`, "utf8").split("\n")[line - 1];
}

/**
 * Boards that the solver leaves undecided for over a minute, so that a test finds their search running on a machine of
 * any speed. On one it soon has a route, and on the other it has none.
 */
export const UNDECIDED = { withRoute: corpusBoard("cliff-safe", 34), withoutRoute: corpusBoard("cliff-safe", 12) };

function actions(page, site) {
  const point = ([row, column]) =>
    page
      .locator(".board")
      .first()
      .evaluate(
        (svg, [x, y]) => {
          svg.scrollIntoView({ block: "nearest" });
          const onScreen = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
          return [onScreen.x, onScreen.y];
        },
        [column + 0.5, row + 0.5],
      );
  return {
    site,
    point,
    says: (text) => page.getByText(text, { exact: true }).first().waitFor(),
    choose: (name) => page.getByRole("button", { name, exact: true }).click(),
    numbers: (kind) => page.locator(`.${kind} text`).allTextContents(),
    alert: () => page.getByRole("alert").textContent(),
    /** The board, as the address holds it once `holds` is true of it. */
    async board(holds = () => true) {
      for (const started = Date.now(); ; await page.waitForTimeout(20)) {
        const hash = await page.evaluate(() => location.hash);
        const text = new URLSearchParams(hash.slice(1)).get("board");
        if (text?.startsWith("{") && holds(JSON.parse(text))) return JSON.parse(text);
        assert.ok(Date.now() - started < TIMEOUT_MS, `the board is still ${text}`);
      }
    },
    async enter(label, text) {
      await page.getByLabel(label, { exact: true }).first().selectText();
      await page.keyboard.press("Backspace");
      await page.keyboard.type(text);
      await page.keyboard.press("Enter");
    },
    async drag(first, ...rest) {
      await page.mouse.move(...(await point(first)));
      await page.mouse.down();
      for (const cell of rest) await page.mouse.move(...(await point(cell)));
      await page.mouse.up();
    },
    /** Pastes text, or drops files, which are pairs of a name and the contents, on what has the focus. */
    give: (given) =>
      page.evaluate(
        (given) => {
          const [data, isText] = [new DataTransfer(), typeof given === "string"];
          if (isText) data.setData("text/plain", given);
          else for (const [name, bytes] of given) data.items.add(new File([new Uint8Array(bytes)], name));
          const event = new Event(isText ? "paste" : "drop", { bubbles: true, cancelable: true });
          document.activeElement.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
        },
        typeof given === "string" ? given : given.map(([name, contents]) => [name, [...Buffer.from(contents)]]),
      ),
  };
}

/**
 * Calls `define` for each pair of a browser and a size, with a function that opens the page on a board. A test fails if
 * its page logs an error, or asks for anything from elsewhere.
 */
export function inBrowsers(title, define, pairs = PAIRS) {
  for (const [engine, screen] of pairs) {
    describe(`${title}: ${engine}, ${screen}`, { skip: !findBrowser(engine) && `there is no ${engine}` }, () => {
      let site;
      before(async () => (site = await openSite(engine)));
      after(() => site.close());
      define(async (context, board, options = {}) => {
        const [page, faults] = [await site.browser.newPage({ ...SCREENS[screen], ...options }), []];
        page.setDefaultTimeout(TIMEOUT_MS);
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
        context.after(async () => {
          await page.close();
          assert.deepEqual(faults, []);
        });
        const text = typeof board === "object" ? JSON.stringify(board) : board;
        await page.goto(text === undefined ? site.url : `${site.url}#${new URLSearchParams({ board: text })}`);
        await page.getByRole("main").waitFor();
        return Object.assign(page, actions(page, site));
      });
    });
  }
}
