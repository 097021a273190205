// The packed package, installed in a project of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { after as afterAll, test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";

import { findBrowser, openSite } from "../dist/tools/browser.js";

const project = mkdtempSync(path.join(tmpdir(), "snakepath-"));
const inProject = (name) => path.join(project, name);
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" }).trim();
afterAll(() => rmSync(project, { recursive: true }));
writeFileSync(inProject("package.json"), '{"type": "module"}');
const packed = run("npm", "pack", "--loglevel=error", path.resolve("web/dist/package"));
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
const entry = createRequire(inProject("package.json")).resolve("snakepath");
const {
  after,
  certify,
  check,
  distances,
  escape,
  explain,
  firstMoves,
  moveArrays,
  moves,
  Player,
  Position,
  read,
  solve,
  solveArrays,
  toSvg,
  verify,
  walk,
  write,
} = await import(pathToFileURL(entry));

const linesOf = (name) => readFileSync(`benches/corpus/${name}.jsonl`, "utf8").trim().split("\n");
const LOOP = "..123\n..#@#";
const PLAIN = {
  grid: ["....", "...."],
  snake: [
    [0, 1],
    [0, 0],
  ],
  apples: [[0, 3]],
};
const HARD = JSON.parse(linesOf("frontier")[0]);

test("a board is text, bytes, rows or an object, and the result is the command's", () => {
  const expected = { id: null, status: "optimal", moves: 2, route: "RR", lower_bound: 2 };
  for (const board of [
    "21.@\r\n....",
    Buffer.from("\ufeff21.@\n...."),
    new TextEncoder().encode("21.@\n....").buffer,
    ["21.@", "...."],
    PLAIN,
  ]) {
    assert.deepEqual(solve(board), expected);
  }
  assert.equal(solve({ ...PLAIN, id: 7 }).id, "7");
  const request = JSON.parse(readFileSync("examples/boards/request.json", "utf8"));
  assert.equal(solve(request).move, "left");
});

for (const set of ["judge", "game", "safe", "tangled", "turn", "pocket", "hard", "cliff-health", "cliff-cycles"]) {
  test(`no answer on ${set} is wrong with 32 bits, from an object or from text`, () => {
    const answers = linesOf(`${set}.answers`).map((line) => JSON.parse(line));
    let decided = 0;
    for (const [number, line] of linesOf(set).entries()) {
      const [result, answer] = [solve(JSON.parse(line), { nodeLimit: 10000 }), answers[number]];
      assert.deepEqual(solve(line, { nodeLimit: 10000 }), result);
      const bounds = ({ status, moves, lower_bound }) =>
        status === "unreachable" ? [Infinity, Infinity] : [lower_bound ?? moves, moves ?? Infinity];
      const [[lower, upper], [knownLower, knownUpper]] = [bounds(result), bounds(answer)];
      assert.ok(lower <= knownUpper && knownLower <= upper, `${result.id}: ${JSON.stringify(result)}`);
      assert.ok(result.route === null || after(line, result.route).arrived);
      decided += Number(lower === upper);
    }
    assert.ok(decided >= answers.length / 2, `${decided} of ${answers.length}`);
  });
}

test("an object that is changed in place is read again", () => {
  const board = structuredClone(PLAIN);
  assert.equal(solve(board).moves, 2);
  board.grid[0] = "..#.";
  assert.equal(solve(board).moves, 4);
});

test("objects with other rules, walls and mistakes follow one another with nothing left over", () => {
  const ring = {
    grid: ["..", ".."],
    snake: [
      [0, 0],
      [0, 1],
      [1, 1],
      [1, 0],
    ],
    apples: [[0, 1]],
  };
  const changes = [{}, { tail: "block" }, { wrap: true }, { safe: true }, { health: 1 }, { opens: [[0, 2, 4]] }];
  const boards = [ring, PLAIN, { ...PLAIN, id: "walled", grid: ["..#.", "...."] }];
  for (const options of [undefined, { timeLimitMs: 1000 }, { safe: true }, { tail: "block" }]) {
    for (const board of changes.flatMap((change) => boards.map((plain) => ({ ...plain, ...change })))) {
      const attempt = (given) => {
        try {
          return solve(given, options);
        } catch (error) {
          return error.message;
        }
      };
      assert.deepEqual(attempt(board), attempt(JSON.stringify(board)));
      assert.throws(() => solve({ ...board, grid: ["..", "?"] }, options), /row|grid/);
    }
  }
});

test("options that are changed in place are read again", () => {
  const options = { health: 2 };
  assert.equal(solve(PLAIN, options).moves, 2);
  options.health = 1;
  assert.equal(solve(PLAIN, options).moves, null);
  delete options.health;
  assert.equal(solve(PLAIN, options).moves, 2);
  options.apples = [[0, 2]];
  assert.equal(solve(PLAIN, options).moves, 1);
  options.apples[0][0] = 1;
  assert.equal(solve(PLAIN, options).moves, 2);
});

test("options replace rules and set limits", () => {
  assert.equal(solve("@21", { tail: "block" }).status, "unreachable");
  assert.equal(solve(PLAIN, { wrap: true, targets: ["tail"] }).moves, 1);
  assert.equal(solve(PLAIN, { health: 1 }).status, "unreachable");
  assert.ok(solve(PLAIN, { safe: true, timeLimitMs: Infinity, nodeLimit: undefined }).escape.cycle.length >= 4);
  assert.equal(solve({ snake: [[0, 0]], apples: [[0, 2]] }, { map: "height 1\nwidth 3\nmap\n.T." }).moves, null);
  for (const limit of [{ timeLimitMs: 1 }, { nodeLimit: 1n }, { memoryLimit: 0 }]) {
    assert.match(solve(HARD, limit).status, /unknown|feasible/);
  }
});

test("a long search reports its bounds, and stops if it is told to", () => {
  const seen = [];
  const onProgress = (progress) => seen.push([progress.lower_bound, solve(PLAIN, { safe: false }).moves]) < 2;
  const result = solve(HARD, { engine: "bfs", onProgress });
  assert.equal(seen.length, 2);
  assert.ok(result.lower_bound >= seen[1][0] && seen[1][1] === 2 && result.status === "unknown");
  assert.throws(() => solve(HARD, { engine: "bfs", onProgress: () => assert.fail("mine") }), /mine/);
});

test("bad input throws an Error with the place and the cause, and the module works afterwards", () => {
  const cycle = { ...PLAIN, more: {} };
  cycle.more.again = cycle;
  const cases = [
    [() => solve("3 4\n..x.\n.1@.\n...."), /line 2, column 3: 'x' is not a cell/],
    [() => solve("2.@1"), /pass wrap: true/],
    [() => solve({ ...PLAIN, snake: [[0, -1]] }), /line 1, column \d+: .*off the board/],
    [() => solve({ ...PLAIN, snake: [[0, 0.5]] }), /line 1, column \d+/],
    [() => solve({ ...PLAIN, health: 0 }), /health/],
    [() => solve({ ...PLAIN, aples: [] }), /aples/],
    [() => solve({ ...PLAIN, grid: ["....", ".."] }), /row/],
    [() => solve("99999999999 99999999999\n1@"), /line 1/],
    [() => solve("[".repeat(100_000)), /line 1/],
    [() => solve(""), /line 1/],
    [() => solve(cycle), /circular/],
    [() => solve(undefined), /a board is text/],
    [() => solve(PLAIN, { timeLimit: 5 }), /there is no option `timeLimit`/],
    [() => solve(PLAIN, { timeLimitMs: NaN }), /timeLimitMs: it must be a number/],
    [() => solve(PLAIN, { nodeLimit: -1 }), /nodeLimit: it must be a whole number/],
    [() => solve(PLAIN, { tail: "chase" }), /tail: "chase" is not one of follow, block/],
    [() => solve(PLAIN, { engine: "dfs", safe: true }), /dfs engine/],
    [() => after(PLAIN, "UU"), /move 1 leaves the board/],
    [() => write({ ...PLAIN, wrap: true }, "grid"), /cannot hold a board that wraps/],
    [() => new Player(0, 5, [[0, 0]]), /no cells/],
    [() => new Player(4, 4, [[0, 0]]).routeTo([0, 0]), /is on the snake/],
  ];
  for (const [call, message] of cases) {
    assert.throws(call, (error) => error instanceof Error && (assert.match(error.message, message) ?? true));
    assert.equal(solve(LOOP).moves, 8);
  }
  assert.throws(() => solve("1@\n.x"), { line: 2, column: 2, reason: "'x' is not a cell" });
});

test("moves, explain and the rest give the library's data", () => {
  assert.deepEqual(Object.keys(moves("21..\n....").moves), ["right", "down", "left"]);
  const { stages, reasons, shortcuts } = explain(LOOP, { traces: true });
  assert.deepEqual(
    stages.map((stage) => stage.moves),
    [2, 2, 6, 8],
  );
  assert.deepEqual([reasons.at(-1).kind, reasons.at(-1).cells, shortcuts[0].visits[0]], ["loop", [[0, 2]], [0, 2, 0]]);
  assert.equal(check(PLAIN, "DRRU").verdict, "longer");
  assert.deepEqual(distances("21.@")[0], [1, 0, 1, 2]);
  assert.deepEqual(after(PLAIN, "R").releases, [
    [0, 1, 1],
    [0, 2, 2],
  ]);
  assert.deepEqual(walk(PLAIN, "DD"), [
    [0, 1],
    [1, 1],
  ]);
  assert.deepEqual(read(write(PLAIN, "grid").repeat(2)), [PLAIN, PLAIN]);
  assert.match(toSvg({ ...PLAIN, id: "<b>" }, solve(PLAIN)), /^<svg.*&lt;b&gt;/s);
});

test("a player fills the board with legal moves", () => {
  let board = { grid: Array(5).fill("......"), snake: [[2, 2]], apples: [], tail: "block" };
  const player = new Player(5, 6, board.snake, { seed: 1 });
  while (board.snake.length < player.guaranteedLength) {
    const cells = board.grid.flatMap((text, row) => [...text].map((_, column) => [row, column]));
    const apple = cells.find((cell) => !board.snake.some((segment) => String(segment) === String(cell)));
    ({ board } = after({ ...board, apples: [apple] }, player.routeTo(apple)));
    assert.deepEqual(player.snake, board.snake);
  }
  assert.equal(board.snake.length, 30);
  assert.ok(new Player("21..\n....").certificate().ways.length > 0);
});

test("a player is saved in the middle of a game, and refuses an effort out of range", () => {
  let [board] = read("1..@\n.##.\n....");
  const player = new Player(board);
  assert.equal(player.promise(board), "fill");
  ({ board } = after(board, player.nextMove(board)));
  const restored = Player.fromJson(player.toJson());
  assert.equal(restored.nextMove(board), player.nextMove(board));
  assert.deepEqual([restored.toJson(), restored.leftAlone], [player.toJson(), []]);
  assert.throws(() => Player.fromJson("{}"), /not a saved player/);
  for (const effort of [-1, 1001, 0.5]) assert.throws(() => new Player(board, { effort }), /effort: .* from 0 to 1000/);
});

test("the manual's examples run in Node, and pass the type checker", () => {
  const manuals = ["README.md", "docs/javascript.md", "docs/play.md", "web/package/README.md"].map((file) =>
    readFileSync(file, "utf8"),
  );
  const examples = manuals.flatMap((text) => [...text.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code));
  assert.ok(examples.length >= manuals.length);
  for (const [number, code] of examples.entries()) {
    writeFileSync(inProject(`example${number}.js`), code);
    writeFileSync(inProject(`example${number}.ts`), code);
    const printed = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => line);
    assert.equal(run(process.execPath, `example${number}.js`), printed.join("\n"));
  }
  writeFileSync(
    inProject("wrong.ts"),
    'import { solve } from "snakepath";\n// @ts-expect-error\nsolve("", { safe: 1 });',
  );
  const files = [...examples.keys()].map((number) => `example${number}.ts`);
  run(path.resolve("web/node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "wrong.ts", ...files);
});

test("a certificate proves the answer, for its own board alone", () => {
  const { moves, certificate } = certify(LOOP);
  assert.deepEqual([moves, verify(LOOP, certificate)], [8, { status: "optimal", moves: 8 }]);
  assert.throws(() => verify(PLAIN, certificate), /another board/);
  assert.throws(() => verify(LOOP, certificate.slice(0, -9)), /damaged/);
  const stopped = certify(HARD, { nodeLimit: 1 });
  assert.ok(stopped.certificate === null && stopped.uncertified);
});

test("it works in a bundle and in a worker", { skip: !findBrowser("chromium") }, async (context) => {
  const answer = `import { solve } from "snakepath"; const { moves } = solve(${JSON.stringify(LOOP)});`;
  const show = 'new Worker("worker.js").onmessage = ({ data }) => (document.body.textContent = `${moves} and ${data}`)';
  writeFileSync(inProject("main.js"), answer + show);
  writeFileSync(inProject("worker.js"), `${answer} postMessage(moves)`);
  buildSync({ absWorkingDir: project, entryPoints: ["main.js", "worker.js"], bundle: true, outdir: "site" });
  writeFileSync(inProject("site/index.html"), '<body><script src="main.js"></script>');
  const site = await openSite("chromium", inProject("site"));
  context.after(site.close);
  const page = await site.browser.newPage();
  await page.goto(site.url);
  await page.getByText("8 and 8").waitFor();
});

test("a batch in typed arrays gives each snake's first moves", () => {
  const grid = Array(11).fill(".".repeat(11));
  const boards = linesOf("game")
    .map((line) => JSON.parse(line))
    .filter((board) => board.grid.length === 11);
  const padded = (cells, most) => [...cells.flat(), ...Array(2 * (most - cells.length)).fill(-1)];
  const bodies = new Int8Array(boards.flatMap(({ snake }) => padded(snake, 100)));
  const apples = new Int32Array(boards.flatMap((board) => padded(board.apples, 8)));
  for (const rules of [{ nodeLimit: 100_000 }, { wrap: true, tail: "block", health: 5 }]) {
    const { distances, safe } = solveArrays(
      grid,
      bodies,
      boards.map(({ snake }) => snake.length),
      apples,
      rules,
    );
    const outcomes = boards.flatMap(({ snake, apples }) => {
      const legal = firstMoves({ grid, snake, apples }, rules);
      return ["up", "right", "down", "left"].map((move) => legal[move]);
    });
    assert.deepEqual(
      [...distances],
      outcomes.map((outcome) => outcome?.moves ?? -1),
    );
    assert.deepEqual(
      [...safe],
      outcomes.map((outcome) => Number(outcome !== undefined)),
    );
  }
});

test("a bad batch is refused with its place", () => {
  assert.deepEqual(
    [...solveArrays(["..."], [0, 0, 0, 0], [1, 1], [0, 2, 0, 2], { health: [2, 1] }).distances],
    [-1, 2, -1, -1, -1, -1, -1, -1],
  );
  for (const [given, message] of [
    [[["..."], [0, 0, 0], [1], []], /bodies: 3 numbers/],
    [[["..."], [0, 0.5], [1], []], /bodies: it must be a flat list of integers/],
    [[["..."], [0, 0], [1], [], { walls: [0, 0] }], /walls: there are 2 numbers/],
    [[["..."], [0, 0], [1], [], { health: [1, 2] }], /health: there are 2 numbers/],
    [[["..."], [0, 0], [1], [], { goal: "all" }], /goal: a batch takes no such option/],
    [[["..."], [0, 0], [1], [], { health: "2" }], /health: /],
    [[["..."], null, [1], []], /bodies: it must be/],
    [[[3, 3], [0, 0], [1], []], /grid: it must be a list of rows/],
  ]) {
    assert.throws(() => solveArrays(...given), message);
  }
});

test("a batch gives moves, with walls, timed cells and a mask for each snake, and marks an invalid one", () => {
  const [bodies, lengths, apples] = [[0, 0, 0, 0, 0, 0, 5, 5], [1, 1, 1, 1], Array(4).fill([1, 1]).flat()];
  const walls = [[0, 1, 0, 0], ...Array(3).fill([0, 0, 0, 0])].flat();
  const releases = Array(16).fill(0).with(6, 9);
  const { moves, errors } = moveArrays(["..", ".."], bodies, lengths, apples, { walls, releases, mask: [1, 1, 0, 1] });
  assert.deepEqual([[...moves], errors], [[2, 1, -1, -3], ["snake 3: the head is off the board"]]);
});

test("a position makes turns of all snakes, and is a board", () => {
  const request = readFileSync("examples/boards/request.json");
  const position = new Position(request);
  assert.deepEqual(moves(position).moves, moves(request).moves);
  assert.deepEqual(read(request)[0].opponents, position.opponents);
  assert.deepEqual([position.makeTurn(["up", "left"]), position.legalMoves(), position.score()], ["loss", [], -1e6]);
  assert.deepEqual([position.takeBack(), position.ending, position.makeMove("up")], ["up", null, false]);
  assert.equal(position.opponents[0].vacated, 1);
  assert.throws(() => position.makeTurn("U"), /a move for each snake/);
});

test("escapes and first moves are as in the other front ends", () => {
  assert.equal(escape("321."), null);
  assert.equal(escape("2 2\n21\n34").cycle.length, 4);
  const { up, right, left } = firstMoves("..\n1@");
  assert.deepEqual([up.moves, right.moves, left], [3, 1, undefined]);
  assert.equal(solve(readFileSync("examples/boards/request.json"), { cautious: true }).moves, 5);
});
