// Holds each sentence of the explanation and of the Shortcuts view against what the page draws.

import assert from "node:assert/strict";
import { test } from "node:test";

import { walk } from "../dist/package/index.js";
import { inBrowsers, UNDECIDED } from "./driver.js";

const BOARDS = 100;
const CELL = String.raw`\[(\d+, \d+)\]`;
const ROUND = "The snake cannot wait, or .* so it must go round";

/** Small, crowded boards with any goal and rules, from a seed. */
function* boards(seed) {
  const below = (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
  for (;;) {
    const [rows, columns] = [3 + below(3), 4 + below(4)];
    const grid = Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => (below(6) ? "." : "#")).join(""),
    );
    const free = grid.flatMap((text, row) => [...text].flatMap((own, column) => (own === "." ? [[row, column]] : [])));
    const take = (cells) => cells.length > 0 && free.splice(free.indexOf(cells[below(cells.length)]), 1)[0];
    const snake = [take(free)];
    for (let length = 3 + below(7), next; snake.length < length; snake.push(next)) {
      const [row, column] = snake.at(-1);
      if (!(next = take(free.filter((cell) => Math.abs(cell[0] - row) + Math.abs(cell[1] - column) === 1)))) break;
    }
    if (free.length < 5 || snake.length < 2) continue;
    const rules = [
      () => ({}),
      () => ({ tail: "block" }),
      () => ({ safe: true }),
      () => ({ opens: [[...take(free), 3 + below(9)]] }),
      () => ({ health: 4 + below(12), damage: [0, 1, 2].map(() => [...take(free), 3 + below(9)]) }),
      () => ({ goal: "all", apples: [take(free), take(free)] }),
      () => ({ goal: "target", targets: [snake.at(-1)], apples: [] }),
    ];
    yield { grid, snake, apples: [take(free)], ...rules[below(rules.length)]() };
  }
}

/** In the page: goes through both views for a board, and gives each sentence with what is drawn beside it. */
async function observe(board) {
  const [one, all] = [
    (query, root = document) => root.querySelector(query),
    (query, root = document) => [...root.querySelectorAll(query)],
  ];
  const tick = () => new Promise((resolve) => setTimeout(resolve));
  const press = (button) => (button.click(), tick());
  const show = async (view, part) => {
    location.hash = new URLSearchParams({ board: JSON.stringify(board), view });
    while (!one(part) || !one(".badge:not(.open)") || one("header option:checked").textContent !== board.id)
      await tick();
  };
  const cellAt = (x, y) => `${Math.floor(y)}, ${Math.floor(x)}`;
  const drawn = (root) => {
    const numbers = (kind) =>
      Object.fromEntries(
        all(`.${kind} text`, root).map((text) => [
          cellAt(text.getAttribute("x"), text.getAttribute("y")),
          text.textContent,
        ]),
      );
    const cells = (query) =>
      all(query, root).flatMap((shape) =>
        [...shape.getAttribute(shape.matches("g") ? "transform" : "d").matchAll(/[ML(]([\d.]+) ([\d.]+)/g)].map(
          ([, x, y]) => cellAt(x, y),
        ),
      );
    const rings = (kind) =>
      all(`.${kind} rect`, root).map((ring) => cellAt(ring.getAttribute("x"), ring.getAttribute("y")));
    return {
      ...{
        releases: numbers("releases"),
        times: numbers("times"),
        damage: numbers("damage"),
        revisits: numbers("revisits"),
      },
      ...{ own: cells(".line.own"), fatal: cells(".line.fatal"), goals: cells(board.targets ? "g.target" : "g.apple") },
      ...{ head: cells(".snake > g")[0], pointed: [...rings("pointed"), ...cells(".area")], wrong: rings("wrong") },
    };
  };

  await show("solve", ".total");
  await press(one("[aria-label='Go to the start']"));
  const [answer, route] = [one(".headline strong").textContent, one("[aria-label='The route']")?.value];
  const [terms, reasons, searches] = [all(".stages b").map((term) => term.textContent), [], []];
  for (const button of all(".reason")) {
    await press(button);
    reasons.push({ sentence: button.textContent, term: one("b", button.parentNode).textContent, ...drawn(document) });
  }

  await show("search", ".methods");
  for (const button of all(".methods button")) {
    await press(button);
    const slider = Object.assign(one("[type=range]"), { value: one("[type=range]").max });
    await (one(".mistake button") ? press(one(".mistake button")) : (slider.dispatchEvent(new Event("input")), tick()));
    const [[name, claim, verdict], [search, real]] = [
      all(":scope > *", button).map((part) => part.textContent),
      all("figure"),
    ];
    const [sentence, caption] = [one(".mistake").textContent, one("figcaption", real).textContent];
    searches.push({ name, claim, verdict, sentence, caption, search: drawn(search), real: drawn(real) });
  }
  return { answer, route, terms, reasons, searches, firstAnswer: one(".headline strong").textContent };
}

const numberIn = (text) => Number(/\d+/.exec(text)?.[0] ?? Infinity);
const visits = (cell, { trail }) => trail.filter((own) => own === cell).length;

/** For each kind of reason: its pattern, and whether what is drawn bears it out. */
const REASONS = [
  [/^Nothing costs a move: .* takes (\d+) move/, (seen, moves) => seen.terms.join() === `${moves},${moves}`],
  [/^Going round the walls adds (\d+) move/, (seen, moves) => seen.term === `+${moves}`],
  [/ is walled in/, (seen) => !seen.route && seen.pointed.every((cell) => seen.goals.includes(cell))],
  [
    `^The snake's way leads back through ${CELL}, .* before move (\\d+)`,
    (seen, cell, release) => seen.head === cell && seen.releases[cell] === release,
  ],
  [
    `^Every shortest route enters ${CELL}, which is (\\d+) .* before move (\\d+)`,
    (seen, cell, away, release) => seen.releases[cell] === release && +away < +release && seen.isOnRoute(cell),
  ],
  [
    `^Every direct way .* enter ${CELL} on move (\\d+), .* before move (\\d+)`,
    (seen, cell, move, release) => seen.releases[cell] === release && +move < +release,
  ],
  [
    `^${ROUND}: every shortest route (?:leaves|.* does to) ${CELL}`,
    (seen, cell) => !seen.isFinal || visits(cell, seen) > 1,
  ],
  [/^The snake (?:has no room to turn, .* It )?is trapped/, (seen) => !seen.route],
  [
    `^The snake survives no route.* dies at ${CELL} on move \\d+, as (?:its health runs out|.* costs (\\d+))`,
    (seen, cell, cost) => seen.fatal.includes(cell) && seen.damage[cell] === (cost && `−${cost}`),
  ],
  [
    /^No route(?: of fewer than (\d+) moves?)? is safe/,
    (seen, fewest) =>
      seen.route?.length === (fewest && +fewest) && seen.goals.some((cell) => seen.fatal.includes(cell)),
  ],
  [
    /he search proved that there is no route(?: of fewer than (\d+))?/,
    (seen, fewest) => (fewest ? !(seen.route?.length < +fewest) : !seen.route),
  ],
];

const isRuledOut = ({ caption, real }, move, cell) =>
  caption === `The real snake, after move ${move}` && real.head === cell && real.wrong[0] === cell;
const MISTAKES = [
  [
    `^It rules out move (\\d+), to ${CELL}, as it has been there on move (\\d+)`,
    (seen, move, cell, earlier) => isRuledOut(seen, move, cell) && seen.search.times[cell] === earlier,
  ],
  [
    `^It rules out move (\\d+), to ${CELL}, as the head started there`,
    (seen, move, cell) => isRuledOut(seen, move, cell) && seen.search.head === cell && seen.search.times[cell] === "0",
  ],
  [
    `^It rules out move (\\d+), to ${CELL}, as that cell is not free`,
    (seen, move, cell) => isRuledOut(seen, move, cell) && (cell in seen.search.releases || cell === seen.search.head),
  ],
  [`^It rules out move (\\d+), to ${CELL}, as .*the tail is (?:only just )?leaving`, isRuledOut],
  [
    `^Its route is illegal at ${CELL}: move (\\d+)`,
    ({ search }, cell, move) => search.own.includes(cell) && search.times[cell] === move,
  ],
  [
    `^Its route ends at ${CELL} on move (\\d+), and leaves`,
    ({ search, claim }, cell, move) => search.goals.includes(cell) && search.times[cell] === move && claim === move,
  ],
];

/** Checks a sentence by its kind, and that the cells which it names are marked. Gives the kind. */
function hold(kinds, seen, marked, board) {
  const [kind, message] = [
    kinds.find(([pattern]) => RegExp(pattern).test(seen.sentence)),
    JSON.stringify({ board, seen }),
  ];
  assert.ok(kind?.[1](seen, ...RegExp(kind[0]).exec(seen.sentence).slice(1)), message);
  for (const [, cell] of seen.sentence.matchAll(RegExp(CELL, "g"))) assert.ok(marked.includes(cell), message);
  return kind;
}

/** Checks all that is said of a board, and gives the kinds of sentence. */
async function check(page, board) {
  const { answer, route, terms, reasons, searches, firstAnswer } = await page.evaluate(observe, board);
  const [moves, first, message] = [numberIn(answer), numberIn(firstAnswer), JSON.stringify({ board, terms, searches })];
  const sum = terms.slice(0, -1).reduce((total, term) => total + numberIn(term), 0);
  assert.deepEqual([sum, numberIn(terms.at(-1)), route?.length ?? Infinity], [moves, moves, moves], message);

  const trail = walk(board, route ?? "").map((cell) => cell.join(", "));
  const kinds = reasons.map((reason) => {
    // Under health or `safe`, an earlier stage has routes of its own, which are not drawn.
    const isFinal = route && !board.safe && !board.health;
    const isOnRoute = (cell) => !isFinal || trail.includes(cell);
    return hold(REASONS, { ...reason, route, terms, trail, isFinal, isOnRoute }, reason.pointed, board);
  });

  const [flood, ...shortcuts] = searches;
  const arrival = Math.min(...flood.search.goals.map((cell) => numberIn(flood.search.times[cell])));
  assert.ok(numberIn(flood.claim) === arrival && arrival <= first, message);
  assert.equal(
    flood.caption,
    first === Infinity ? "The real snake has no route" : `The real snake, after move ${first}`,
  );
  if (route && board.goal !== "all") {
    const revisited = new Set(trail.filter((cell, move) => trail.indexOf(cell) < move));
    assert.deepEqual(new Set(Object.keys(flood.search.revisits)), revisited, message);
  }
  for (const seen of shortcuts) {
    assert.equal(seen.verdict, numberIn(seen.claim) !== first ? "wrong" : seen.sentence ? "lucky" : "right", message);
    if (seen.verdict !== "right") kinds.push(hold(MISTAKES, seen, seen.search.wrong, board));
  }
  return kinds;
}

/** Each browser and size gets boards of its own. */
let seed = 1;

inBrowsers("the lessons", (open) => {
  test("each sentence agrees with the picture", async (context) => {
    const [page, seen, all] = [await open(context), new Set(), boards(seed++)];
    for (let number = 0; number < BOARDS; number++)
      for (const kind of await check(page, { id: `board ${number}`, ...all.next().value })) seen.add(kind);
    assert.ok(seen.size >= 0.75 * (REASONS.length + MISTAKES.length), `only ${seen.size} kinds of sentence`);
  });

  test("no-revisit goes wrong at the move that it rules out, and the choice lasts", async (context) => {
    const page = await open(context, "##.34.#.\n.#1256#.\n....#...\n...#@..#");
    await page.choose("Shortcuts");
    await page.getByRole("button", { name: /No revisit/ }).click();
    await page.choose("Show where it goes wrong");
    await page.says("It rules out move 7, to [2, 2], as it has been there on move 1.");
    assert.deepEqual(await page.numbers("times"), ["0", "1", "2", "3", "4", "5", "6"]);
    await page.says("where it goes wrong");
    await page.getByLabel("Board", { exact: true }).selectOption({ label: "Eat every apple" });
    await page.says("To the first apple only, since each of these searches finds one.");
    await page.says("No revisit: its move to each cell");
    await page.says("If the tail blocked");
  });

  test("a search that has not ended is not taken for no route, and its trace says that it is cut", async (context) => {
    const page = await open(context, UNDECIDED.withoutRoute);
    await page.choose("Shortcuts");
    await page.says("No route has been found yet");
    await page.give(UNDECIDED.withRoute);
    await page.says("The best route so far, after move 0");
    await page.give(
      JSON.stringify({
        grid: Array(8).fill(".".repeat(8)),
        snake: [[0, 0]],
        apples: [[7, 7]],
        opens: [[7, 7, 99]],
        health: 50,
      }),
    );
    await page.says("The real snake has no route");
    await page.getByRole("button", { name: /No revisit/ }).click();
    await page.getByText("This trace is cut short").waitFor();
  });
});
