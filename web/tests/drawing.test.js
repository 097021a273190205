// Drawing a board on the page, and opening and saving one. Nothing that is typed or drawn may be lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { corpusBoard, inBrowsers, LOOP } from "./driver.js";

inBrowsers("drawing", (open) => {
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
    await page.choose("Target");
    await page.drag([2, 1]);
    await page.says("1 move");
    assert.match(await page.alert(), /The goal is now “A target”, and no longer “Any apple”/);
    await page.enter("Rows", "4");
    await page.says("2 moves");
    await page.board(({ grid }) => grid.length === 4);
    await page.reload();
    await page.says("2 moves");
    await page.choose("Target");
    await page.drag([2, 1]);
    assert.match(await page.alert(), /The goal is now “Any apple”/);
  });

  test("edges keep wrapping while a snake lies across one", async (context) => {
    const page = await open(context, {
      grid: ["....."],
      snake: [
        [0, 0],
        [0, 4],
      ],
      apples: [[0, 2]],
      wrap: true,
    });
    await page.getByLabel("Edges wrap").click();
    await page.says("That cannot be done: a snake lies across an edge.");
    assert.ok(await page.getByLabel("Edges wrap").isChecked());
    await page.says("2 moves");
  });

  test("a new board is empty, and takes a snake, timed cells, hazards and numbered apples", async (context) => {
    const page = await open(context);
    await page.choose("New");
    await page.enter("Rows", "3");
    await page.enter("Columns", "5");
    await page.choose("Start an empty board");
    assert.deepEqual(await page.board(), { grid: Array(3).fill("....."), snake: [[1, 2]], apples: [] });
    await page.choose("Erase");
    await page.drag([1, 2]);
    await page.board(({ snake }) => snake.length === 0);
    await page.reload();
    await page.says("There is no snake. Draw one with the Snake tool.");
    await page.choose("Apple");
    for (const cell of [
      [0, 4],
      [2, 0],
    ])
      await page.drag(cell);
    await page.choose("Snake");
    await page.drag([0, 1], [0, 0]);
    await page.choose("Timed");
    await page.enter("Free on move", "7");
    await page.drag([0, 2], [1, 2]);
    await page.choose("Hazard");
    await page.drag([2, 2]);
    await page.getByLabel("Goal").selectOption("in-order");
    const { opens, damage } = await page.board(({ goal }) => goal === "in-order");
    assert.deepEqual(
      [opens, damage],
      [
        [
          [0, 2, 7],
          [1, 2, 7],
        ],
        [[2, 2, 14]],
      ],
    );
    assert.deepEqual(await page.numbers("order"), ["1", "2"]);
    await page.says("13 moves");
  });

  test("a changed example loses its name, and an edit that would spoil it is refused with its cause", async (context) => {
    const page = await open(context);
    await page.drag([0, 0]);
    await page.board(({ id }) => id === undefined);
    assert.equal(await page.locator("header option:checked").textContent(), "Your board");
    await page.enter("Rows", "99999");
    assert.match(await page.alert(), /cannot be done: .*too large for this page/);
    assert.equal(await page.getByLabel("Rows").inputValue(), "6");
  });

  test("a drawn board stays in the list, and the tool and steered moves outlast a change of view", async (context) => {
    const page = await open(context, { id: "mine", grid: ["....", "...."], snake: [[0, 0]], apples: [] });
    await page.getByText("There is no goal.").waitFor();
    await page.choose("Apple");
    await page.drag([0, 3]);
    await page.choose("Steer");
    await page.choose("Right");
    await page.choose("Solve");
    assert.equal(await page.getByRole("button", { name: "Apple", exact: true }).getAttribute("aria-pressed"), "true");
    await page.choose("Wall");
    await page.drag([0, 0]);
    await page.choose("Steer");
    await page.says("2 moves to go: optimal");
    const picker = page.getByLabel("Board", { exact: true });
    await picker.selectOption({ label: "Walled in" });
    await picker.selectOption({ label: "Your board 1 of 1" });
    await page.says("3 moves to go");
  });

  test("neither a wall nor the snake is drawn over an opponent", async (context) => {
    const page = await open(context, readFileSync("examples/boards/request.json", "utf8"));
    await page.drag([2, 1], [2, 2]);
    const { grid, opponents } = await page.board(({ grid }) => grid?.join().includes("#"));
    assert.deepEqual([grid[2], opponents.length], [".#.....", 1]);
    await page.choose("Snake");
    await page.drag([3, 3], [3, 4]);
    assert.match(await page.alert(), /another snake is in the way/);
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

  test("undo works in the middle of a drag, and with paste from a number field", async (context) => {
    const page = await open(context, "1..@\n....\n....");
    await page.mouse.move(...(await page.point([0, 1])));
    await page.mouse.down();
    await page.says("5 moves");
    await page.keyboard.press("Control+z");
    await page.mouse.move(...(await page.point([2, 1])));
    await page.mouse.up();
    await page.says("3 moves");
    await page.getByLabel("Health").focus();
    await page.give(LOOP);
    await page.says("8 moves");
    await page.getByLabel("Health").focus();
    await page.keyboard.press("Control+z");
    await page.says("3 moves");
  });

  test("emptying Rows changes neither a board nor a game", async (context) => {
    const page = await open(context);
    await page.enter("Rows", "");
    assert.equal(await page.getByLabel("Rows").inputValue(), "6");
    await page.choose("Fill");
    await page.getByRole("slider").fill("13");
    await page.says("144 of 144");
    await page.getByRole("slider").fill("0");
    await page.enter("Rows", "");
    assert.equal(await page.getByLabel("Rows").inputValue(), "12");
    await page.says("144 of 144");
  });

  test("text is pasted, dropped or typed, and an error is shown at its place", async (context) => {
    const page = await open(context);
    await page.give([["board.txt", Buffer.from(`\ufeff${LOOP}`, "utf16le")]]);
    await page.says("8 moves");
    await page.give("2 3\n1.@\n.x.");
    assert.match(await page.alert(), /line 3, column 2: 'x' is not a cell/);
    await page.waitForFunction(() => document.activeElement.selectionStart === 9);
    await page.keyboard.type(".");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.choose("Open");
    await page.choose("Open this text");
    await page.says("2 moves");
  });

  test("the good boards of several files open, and the others are listed with their causes", async (context) => {
    const page = await open(context);
    const huge = JSON.stringify({ grid: Array(400).fill(".".repeat(400)), snake: [[0, 0]], apples: [] });
    const lines = ['{"grid":["#."],"snake":[[0,0]],"apples":[]}', corpusBoard("frontier", 1), huge];
    await page.give([
      ["loop.txt", LOOP],
      ["many.jsonl", lines.join("\n")],
      ["wide.txt", Buffer.from("1.@\n...", "utf16le").swap16()],
      ["apart.txt", "1.2@"],
    ]);
    await page.says("Opened 2 boards, and skipped 4:");
    const causes = await page.getByRole("alert").getByRole("listitem").allTextContents();
    [
      /^many.jsonl: board 1: .*the head is on a wall/,
      /^many.jsonl: board 3: .*too large for this page/,
      /^wide.txt: [ -~]*encoding[ -~]*$/,
      /^apart.txt: .*not next to the head/,
    ].forEach((cause, place) => assert.match(causes[place], cause));
    assert.doesNotMatch(causes.join(), /segment 1|wrap: true|`/);
    await page.choose("Close");
    await page.says("8 moves");
    await page.getByLabel("Board", { exact: true }).selectOption({ label: JSON.parse(lines[1]).id });
    await page.locator(".picture.scrolls").waitFor();
  });

  test("it saves text, JSON, SVG and a link that can be pasted, and a board's name stays text", async (context) => {
    const board = { id: "<img src=x onerror=alert(1)>", grid: ["..."], snake: [[0, 0]], apples: [[0, 2]] };
    const page = await open(context, board);
    await page.says("2 moves");
    assert.equal(await page.locator("header option").first().textContent(), board.id);
    await page.choose("Save");
    // Playwright hears of no download in Firefox.
    if (page.site.browser.browserType().name() === "chromium") {
      const saved = async (kind) => {
        const [download] = await Promise.all([page.waitForEvent("download"), page.choose(`Save as ${kind}`)]);
        return readFileSync(await download.path(), "utf8");
      };
      assert.equal(await saved("text"), "1 3\n1.@\n");
      assert.deepEqual(JSON.parse(await saved("JSON")), board);
      assert.match(await saved("SVG"), /&lt;img src=x/);
    }
    await page.choose("Save as SVG");
    await page.says("Saved as board.svg.");
    const link = await page.getByLabel("The link").inputValue();
    await page.choose("Close");
    await page.getByLabel("Edges wrap").check();
    await page.choose("Save");
    await page.choose("Save as text");
    await page.getByText(/text cannot hold all of this board/).waitFor();
    await page.choose("Close");
    await page.give(link.replace("http://", ""));
    await page.says("2 moves");
  });

  test("a broken link gives a message, and stays in the address", async (context) => {
    const page = await open(context, '{"grid":["..');
    assert.match(await page.alert(), /This link is broken/);
    await page.says("20 moves");
    assert.match(page.url(), /board=%7B%22grid%22%3A%5B%22..$/);
    await page.evaluate(() => (location.hash = "board=21.@..&view=steer&moves=RRR"));
    await page.getByText(/its moves go past the goal/).waitFor();
    await page.evaluate(() => (location.hash = "view=fill"));
    await page.getByText(/ of 144$/).waitFor();
  });
});
