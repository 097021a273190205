// The built page, in real browsers: loading, solving, steering, advising and playing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { moves } from "../dist/package/index.js";
import { inBrowsers, LOOP, UNDECIDED } from "./driver.js";

const MOST_FIRST_LOAD = 388_000;
const REQUEST = readFileSync("examples/boards/request.json", "utf8");

inBrowsers("the page", (open) => {
  test("opens solved and playing, within its size, and every example is decided", async (context) => {
    const page = await open(context);
    await page.says("20 moves");
    await page.getByText(/^Move [1-9]\d* of 20$/).waitFor();
    for (let frame = 0; frame < 30; frame++) assert.equal(await page.locator(".board .timed").getAttribute("d"), "");
    const names = [...page.site.served];
    const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(`web/dist/page/${name}`)).length, 0);
    context.diagnostic(`the first load is ${bytes} bytes with gzip`);
    assert.ok(names.includes("snakepath.wasm") && names.includes("solver.js") && bytes <= MOST_FIRST_LOAD);
    const picker = page.getByLabel("Board", { exact: true });
    for (const label of await picker.locator("option").allTextContents()) {
      await picker.selectOption({ label });
      await page.getByText(/^proven/).waitFor();
    }
  });

  test("it steps and scrubs with release times, and shows the route's letters", async (context) => {
    const page = await open(context, LOOP);
    await page.says("8 moves");
    await page.choose("Go to the start");
    assert.deepEqual(await page.numbers("releases"), ["3", "2", "1"]);
    await page.choose("Step forward");
    assert.deepEqual(await page.numbers("releases"), ["4", "3", "2"]);
    await page.getByRole("slider").fill("7");
    await page.choose("Step back");
    await page.says("Move 6 of 8");
    assert.equal(await page.getByLabel("The route").inputValue(), "LLDRURRD");
    await page.choose("Copy route");
    await page.getByText(/The route is copied|would not copy the route/).waitFor();
  });

  test("all parts of a long search agree, and it can be stopped or left", async (context) => {
    const page = await open(context, UNDECIDED.withRoute);
    const shown = () =>
      page.evaluate(() =>
        [".headline strong", ".total b", ".counter"].map((part) => document.querySelector(part).textContent),
      );
    await page.getByText(/^\d+ to \d+ moves$/).waitFor();
    for (let look = 0; look < 10; look++, await page.waitForTimeout(100)) {
      const [headline, total, counter] = (await shown()).map((text) => text.match(/\d+/g));
      assert.deepEqual(headline, total);
      assert.ok([total.at(-1), "0"].includes(counter.at(-1)), `${counter} for ${total}`);
    }

    await page.choose("Stop");
    await page.says("stopped");
    assert.doesNotMatch(await page.locator(".answer").textContent(), /limit/);
    await page.choose("Search again");
    await page.says("searching");
    await page.getByLabel("Safe: needs a way out").uncheck();
    await page.says("proven shortest");
  });

  test("steering says what each move costs, with Caps Lock too, and takes moves back", async (context) => {
    const page = await open(context, "321.@\n.....");
    await page.choose("Steer");
    await page.keyboard.press("S");
    await page.says("Move 1 cost 2 moves.");
    await page.reload();
    await page.says("3 moves to go: 2 too many");
    await page.keyboard.press("d");
    await page.says("Move 2 cost nothing.");
    await page.says("2 moves to go: 2 too many");
    assert.doesNotMatch(await page.getByRole("main").textContent(), /optimal/);
    await page.choose("Start again");
    await page.choose("Right");
    await page.drag([0, 4]);
    await page.says("There in 2 moves: optimal");
  });

  test("a refused move is forgotten with its board", async (context) => {
    const page = await open(context, "321.@\n.....");
    await page.choose("Steer");
    await page.keyboard.press("ArrowLeft");
    await page.says("Not allowed: move 1 hits the snake's own body.");
    await page.give(LOOP);
    await page.says("8 moves to go");
    assert.equal(await page.getByText("Not allowed").count(), 0);
  });

  test("the arrow keys steer after a board is picked by pointer, and pick for a user of keys", async (context) => {
    const page = await open(context, LOOP);
    await page.choose("Steer");
    const picker = page.getByRole("combobox", { name: "Board" });
    await picker.focus();
    await page.keyboard.press("ArrowDown");
    assert.ok(await picker.evaluate((element) => element === document.activeElement));
    await picker.dispatchEvent("pointerdown");
    await picker.selectOption({ index: 2 });
    await page.keyboard.press("ArrowUp");
    await page
      .getByRole("status")
      .getByText(/move 1/i)
      .waitFor();
  });

  test("a request gets the library's ranking, and no route unless that is asked for", async (context) => {
    const [page, { ranking }] = [await open(context, REQUEST), moves(REQUEST)];
    await page.says("Play left");
    const ranks = ranking.map(({ move }, place) => `${place + 1}. ${move}`);
    assert.deepEqual(await page.locator(".ranking b").allTextContents(), [...ranks, "down"]);
    await page.says(ranking[0].why);
    await page.getByText("A longer snake's head can meet it there.").first().waitFor();
    assert.equal(await page.locator(".line.route").count(), 0);
    await page.getByLabel("Show the route if the others stood still").check();
    await page.says("3 moves");
    for (const view of ["Steer", "Shortcuts"]) {
      await page.choose(view);
      await page.getByText("The other snakes stand still here").waitFor();
    }
    await page.choose("Solve");
    await page.give(REQUEST.replace("standard", "constrictor"));
    await page.getByText(/^Play /).waitFor();
    const alone = JSON.parse(REQUEST);
    alone.board.snakes.pop();
    await page.give(JSON.stringify(alone));
    await page.board(({ opponents }) => !opponents);
    await page.reload();
    await page.says("Play up");
  });

  test("each opponent has a head and a colour, and a hazard under it keeps its cost", async (context) => {
    const request = JSON.parse(REQUEST);
    request.board.snakes.push({
      id: "third",
      health: 50,
      body: [
        { x: 0, y: 0 },
        { x: 1, y: 0 },
      ],
    });
    request.board.hazards = [
      { x: 4, y: 4 },
      { x: 1, y: 0 },
      { x: 1, y: 0 },
    ];
    const page = await open(context, request);
    const fills = await page.locator(".snake .head").evaluateAll((all) => all.map((one) => getComputedStyle(one).fill));
    assert.equal(new Set(fills).size, 3);
    assert.deepEqual((await page.numbers("damage")).sort(), ["−14", "−28"]);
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

  test("a game goes at the speed that is set", async (context) => {
    const page = await open(context, "1@\n..");
    // The test draws the frames, so that the page's clock is its own.
    await page.evaluate(() => {
      const [waiting, clock] = [new Map(), { now: 0, requests: 0 }];
      window.requestAnimationFrame = (call) => (waiting.set(++clock.requests, call), clock.requests);
      window.cancelAnimationFrame = (request) => waiting.delete(request);
      window.drawFrame = async (milliseconds) => {
        const calls = [...waiting.values()];
        waiting.clear();
        clock.now += milliseconds;
        for (const call of calls) call(clock.now);
        await new Promise((resolve) => setTimeout(resolve, 10));
        return Number(document.querySelector(".headline .badge").textContent.replace(/\D/g, ""));
      };
    });
    await page.getByRole("button", { name: "Fill" }).dispatchEvent("click");
    await page.getByLabel("Play on").selectOption("empty");
    await page.enter("Rows", "30");
    for (const power of [10, 12]) {
      await page.getByRole("slider").fill(String(power));
      // A frame falls short if the player is behind, and is never too long. One of 1/64 s must be able to make its full share.
      const share = 2 ** power / 64;
      for (let made = await page.evaluate("drawFrame(0)"), frame = 0, step; step !== share; made += step, frame++) {
        step = (await page.evaluate("drawFrame(1000 / 64)")) - made;
        assert.ok(step <= share && frame < 1000, `${step} moves in frame ${frame}`);
      }
    }
  });

  test("the theme is the system's until one is chosen", async (context) => {
    const page = await open(context, LOOP);
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const light = await background();
    await page.choose("Use the dark theme");
    await page.reload();
    await page.says("8 moves");
    assert.notEqual(await background(), light);
  });
});
