// The built page, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import { NO_BROWSER, openSite } from "../dist/tools/browser.js";

const LOOP = "..123\n..#@#";
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
const MOST_FIRST_LOAD = 400_000;

describe("the page", { skip: NO_BROWSER }, () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  /** Opens the page, and fails the test if it logs an error or asks for anything from elsewhere. */
  async function open(context, board, options = {}) {
    const page = await site.browser.newPage(options);
    const [faults, loaded] = [[], new Map()];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
    page.on("response", (response) => loaded.set(response.url(), response));
    context.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(board === undefined ? site.url : `${site.url}#${new URLSearchParams({ board })}`);
    const point = ([row, column]) =>
      page
        .locator(".board")
        .first()
        .evaluate(
          (svg, [x, y]) => {
            const onScreen = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
            return [onScreen.x, onScreen.y];
          },
          [column + 0.5, row + 0.5],
        );
    return Object.assign(page, {
      loaded,
      point,
      says: (text) => page.getByText(text, { exact: true }).first().waitFor(),
      choose: (name) => page.getByRole("button", { name, exact: true }).click(),
      numbers: (kind) => page.locator(`.${kind} text`).allTextContents(),
      async drag(first, ...rest) {
        await page.mouse.move(...(await point(first)));
        await page.mouse.down();
        for (const cell of rest) await page.mouse.move(...(await point(cell)));
        await page.mouse.up();
      },
    });
  }

  test("opens solved and playing, within its size, and every example is decided", async (context) => {
    const page = await open(context);
    await page.says("20 moves");
    await page.says("Move 2 of 20");
    for (let frame = 0; frame < 30; frame++) assert.equal(await page.locator(".board .timed").getAttribute("d"), "");
    const names = [...page.loaded.keys()].map((url) => url.slice(site.url.length) || "index.html");
    const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(`web/dist/page/${name}`)).length, 0);
    context.diagnostic(`the first load is ${bytes} bytes with gzip`);
    assert.ok(names.includes("snakepath.wasm") && names.includes("solver.js") && bytes <= MOST_FIRST_LOAD);
    const picker = page.getByLabel("Board", { exact: true });
    for (const label of await picker.locator("option").allTextContents()) {
      await picker.selectOption({ label });
      await page.getByText(/^proven/).waitFor();
    }
  });

  test("the answer follows the mouse, the rules and undo, and a reload loses nothing", async (context) => {
    const page = await open(context, "21...@\n......\n......");
    await page.says("4 moves");
    await page.drag([0, 3], [1, 3]);
    await page.says("8 moves");
    await page.choose("Snake");
    await page.drag([2, 5], [2, 0], [2, 2]);
    await page.says("2 moves");
    assert.deepEqual(await page.numbers("releases"), ["1", "2", "3", "4"]);
    await page.choose("Undo");
    await page.says("8 moves");
    await page.keyboard.press("Control+z");
    await page.says("4 moves");
    await page.choose("Redo");
    await page.choose("Apple");
    await page.drag([0, 5], [1, 4]);
    await page.says("6 moves");
    await page.getByLabel("Edges wrap").check();
    await page.says("4 moves");
    await page.keyboard.press("Control+z");
    await page.says("6 moves");
    await page.getByLabel("Edges wrap").check();
    await page.says("4 moves");
    await page.choose("Target");
    await page.drag([2, 1]);
    await page.says("1 move");
    await page.getByLabel("Rows").fill("4");
    await page.keyboard.press("Enter");
    await page.says("2 moves");
    await page.reload();
    await page.says("2 moves");
    assert.equal(await page.getByLabel("Goal").inputValue(), "target");
  });

  test("an edit that would spoil the board is refused with its cause", async (context) => {
    const page = await open(context, "@..\n.21");
    await page.getByLabel("Rows").fill("1");
    await page.keyboard.press("Enter");
    assert.match(await page.getByRole("alert").textContent(), /cannot be done: .*off the board/);
    assert.equal(await page.getByLabel("Rows").inputValue(), "2");
  });

  test("the keyboard alone draws", async (context) => {
    const page = await open(context, "1..@\n....\n....");
    await page.getByRole("application").focus();
    for (const key of ["ArrowRight", "Shift+ArrowDown"]) await page.keyboard.press(key);
    await page.says("7 moves");
    for (const key of ["ArrowDown", "Space"]) await page.keyboard.press(key);
    await page.says("No route");
    await page.says("Row 2, column 1: wall");
  });

  test("on a phone a finger draws, and no view is wider than the screen", async (context) => {
    const page = await open(context, "1..@\n....", PHONE);
    await page.says("3 moves");
    await page.touchscreen.tap(...(await page.point([0, 1])));
    await page.says("5 moves");
    for (const view of ["Solve", "Steer", "Shortcuts", "Fill"]) {
      await page.choose(view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, view);
      const isUnnamed = (control) =>
        !(control.ariaLabel || control.labels?.length || control.matches("button:not(.icon)"));
      for (const control of await page.locator("button, input, select").all())
        assert.ok(!(await control.evaluate(isUnnamed)));
    }
  });

  test("it steps and scrubs with release times, and a reason points at its cell", async (context) => {
    const page = await open(context, LOOP);
    await page.says("8 moves");
    await page.choose("Go to the start");
    assert.deepEqual(await page.numbers("releases"), ["3", "2", "1"]);
    await page.choose("Step forward");
    assert.deepEqual(await page.numbers("releases"), ["4", "3", "2"]);
    await page.getByRole("slider").fill("7");
    await page.choose("Step back");
    await page.says("Move 6 of 8");
    await page.getByRole("button", { name: /must loop through \[0, 2\]/ }).click();
    assert.equal(await page.locator(".pointed rect").getAttribute("x"), "2.04");
  });

  test("a long search shows its bounds, can be stopped, and does not hold up the next board", async (context) => {
    const apples = Array.from({ length: 60 }, (_, apple) => [
      1 + ((apple * 7) % 29),
      (apple * apple * 11 + apple) % 30,
    ]);
    const snake = Array.from({ length: 20 }, (_, segment) => [0, 19 - segment]);
    const page = await open(
      context,
      JSON.stringify({ grid: Array(30).fill(".".repeat(30)), snake, apples, goal: "all" }),
    );
    await page.getByText(/^(\d+ to|At least) \d+ moves$/).waitFor();
    await page.getByText(/positions? searched/).waitFor();
    await page.choose("Stop");
    await page.says("stopped");
    await page.choose("Search again");
    await page.says("searching");
    await page.getByLabel("Goal").selectOption("nearest");
    await page.says("proven shortest");
  });

  test("steering says what each move costs, and takes moves back", async (context) => {
    const page = await open(context, "321.@\n.....");
    await page.choose("Steer");
    await page.keyboard.press("ArrowLeft");
    await page.says("Not allowed: move 1 hits the snake's own body.");
    await page.keyboard.press("ArrowDown");
    await page.says("Move 1 cost 2 moves.");
    await page.reload();
    await page.says("3 moves to go: 2 too many");
    await page.choose("Take back");
    await page.choose("Right");
    await page.says("Move 1 was optimal.");
    await page.drag([0, 4]);
    await page.says("There in 2 moves: optimal");
  });

  test("the arrow keys steer after a board is picked by pointer, and pick for a user of keys", async (context) => {
    const page = await open(context, LOOP);
    await page.choose("Steer");
    const picker = page.getByRole("combobox", { name: "Board" });
    const hasFocus = () => picker.evaluate((element) => element.matches(":focus"));
    await picker.focus();
    await page.keyboard.press("ArrowDown");
    assert.ok(await hasFocus());
    await picker.dispatchEvent("pointerdown");
    await picker.selectOption({ index: 2 });
    await page.keyboard.press("ArrowUp");
    await page
      .getByRole("status")
      .getByText(/move 1/i)
      .waitFor();
  });

  test("the flood goes layer by layer, and each shortcut up to its mistake", async (context) => {
    const page = await open(context, LOOP);
    await page.choose("Shortcuts");
    await page.getByRole("slider").fill("2");
    assert.deepEqual((await page.numbers("times")).sort(), ["0", "1", "2", "2"]);
    for (const name of [/Body as walls/, /One visit/, /No revisit/]) {
      await page.getByRole("button", { name }).click();
      await page.choose("Show where it goes wrong");
      const [, move] = /It rules out move (\d)/.exec(await page.locator(".mistake").textContent());
      await page.says(`The real snake, after move ${move}`);
      assert.equal(await page.locator(".wrong rect").count(), 2);
    }
  });

  test("the player fills a board, by itself or on the user's apples", async (context) => {
    const page = await open(context);
    await page.choose("Fill");
    await page.getByRole("slider").fill("13");
    await page.says("144 of 144");
    await page.getByRole("combobox", { name: "Apples" }).selectOption("user");
    await page.choose("New game");
    await page.says("Press a free cell to place the next apple.");
    await page.drag([0, 0]);
    await page.says("2 of 144");
  });

  test("the player takes the walls and apples that were drawn, and says what it promises", async (context) => {
    const page = await open(context, "1@..@.\n......\n..##..\n..##..\n......\n......");
    await page.choose("Fill");
    await page.says("It promises to fill the board, wherever the apples appear.");
    await page.getByRole("slider").fill("13");
    await page.says("32 of 32");
  });

  test("text is pasted, dropped or typed, and an error is shown at its place", async (context) => {
    const page = await open(context);
    await page.says("20 moves");
    const give = (name, content) =>
      page.evaluate(
        ([name, content]) => {
          const data = new DataTransfer();
          if (name === "paste") data.setData("text/plain", content);
          else data.items.add(new File([new Uint8Array(content)], "board.txt"));
          const fields = { bubbles: true, clipboardData: data, dataTransfer: data };
          document.body.dispatchEvent(new (name === "paste" ? ClipboardEvent : DragEvent)(name, fields));
        },
        [name, content],
      );
    await give("drop", [...Buffer.from(`\ufeff${LOOP}`, "utf16le")]);
    await page.says("8 moves");
    await give("paste", readFileSync("examples/boards/request.json", "utf8"));
    await page.says("3 moves");
    await give("paste", "2 3\n1.@\n.x.");
    assert.match(await page.getByRole("alert").textContent(), /line 3, column 2: 'x' is not a cell/);
    await page.waitForFunction(() => document.activeElement.selectionStart === 9);
    await page.keyboard.type(".");
    await page.choose("Open this text");
    await page.says("2 moves");
  });

  test("it saves text, JSON and SVG, and a board's name stays text", async (context) => {
    const board = { id: "<img src=x onerror=alert(1)>", grid: ["..."], snake: [[0, 0]], apples: [[0, 2]] };
    const page = await open(context, JSON.stringify(board));
    await page.says("2 moves");
    assert.equal(await page.locator("header option").first().textContent(), board.id);
    await page.choose("Save");
    const saved = async (kind) => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.choose(`Save as ${kind}`)]);
      return readFileSync(await download.path(), "utf8");
    };
    assert.equal(await saved("text"), "1 3\n1.@\n");
    assert.deepEqual(JSON.parse(await saved("JSON")), board);
    assert.match(await saved("SVG"), /&lt;img src=x/);
    await page.goto("about:blank");
    await page.goto(`${site.url}#${new URLSearchParams({ board: JSON.stringify({ ...board, wrap: true }) })}`);
    await page.choose("Save");
    await page.choose("Save as text");
    await page.getByText(/cannot hold a board that wraps/).waitFor();
  });

  test("a broken link gives a message, and stays in the address", async (context) => {
    const page = await open(context, '{"grid":["..');
    assert.match(await page.getByRole("alert").textContent(), /This link is broken/);
    await page.says("20 moves");
    assert.match(page.url(), /board=%7B%22grid%22%3A%5B%22..$/);
    await page.goto(`${site.url}#board=21.@..&view=steer&moves=RRR`);
    await page.getByText(/its moves go past the goal/).waitFor();
    await page.goto(`${site.url}#view=fill`);
    await page.getByText(/ of 144$/).waitFor();
  });

  test("the theme is the system's until one is chosen", async (context) => {
    const page = await open(context, LOOP, { colorScheme: "dark" });
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const dark = await background();
    await page.choose("Use the light theme");
    await page.reload();
    await page.says("8 moves");
    assert.notEqual(await background(), dark);
  });
});
