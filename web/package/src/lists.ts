// The quick way from an object of plain lists to its result, with no text between. It gives up at anything unusual
// or wrong. The reader then takes over, and words the error.

import * as native from "#native";

import { isPlainObject, toOptions } from "./convert.js";
import { solve as solveText } from "./solving.js";
import type { Input, Options, Result, Status } from "./types.js";

/** The numbers before the lists: whether the tail blocks, wrap, safe, health or 0, and the lengths of three lists. */
const HEADER = 7;
/** A board with more numbers than this goes by way of text. */
const MOST_NUMBERS = 1 << 14;
/** In the library's order. */
const STATUSES: readonly Status[] = ["optimal", "unreachable", "feasible", "unknown"];
/** The letters for each number that stands for four moves, with the first in its lowest two bits. */
const FOUR_MOVES = Array.from({ length: 256 }, (_, bits) =>
  [0, 2, 4, 6].map((shift) => "URDL"[(bits >> shift) & 3]).join(""),
);

let solver: native.ListSolver | undefined;
/** Where it reads its numbers. */
let start = 0;
let solverRows: unknown[] = [];
let memory = new Int32Array();

/** Finds a shortest route, or proves that there is none. */
export function solve(board: Input, options?: Options): Result {
  const quick = options?.onProgress ? undefined : solveLists(board, toOptions(options));
  return quick ?? solveText(board, options);
}

function solveLists(board: unknown, options: native.Options): Result | undefined {
  if (!isPlainObject(board)) return;
  for (const name in board) if (!isField(name)) return;
  const { id = null, grid, snake, apples, opens = [], tail = "follow", wrap = false, safe = false, health } = board;
  if (!Array.isArray(snake) || !Array.isArray(apples) || !Array.isArray(opens)) return;
  if (typeof wrap !== "boolean" || typeof safe !== "boolean" || (tail !== "follow" && tail !== "block")) return;
  if ((id !== null && typeof id !== "string") || (health !== undefined && (!isInteger(health) || health <= 0))) return;
  if (HEADER + 2 * (snake.length + apples.length) + 3 * opens.length > MOST_NUMBERS) return;

  if (!solver) {
    solver = new native.ListSolver(MOST_NUMBERS);
    start = solver.place();
  }
  if (!setGrid(solver, grid)) return;

  const numbers = currentMemory();
  numbers[start] = Number(tail === "block");
  numbers[start + 1] = Number(wrap);
  numbers[start + 2] = Number(safe);
  numbers[start + 3] = health ?? 0;
  numbers[start + 4] = snake.length;
  numbers[start + 5] = apples.length;
  numbers[start + 6] = opens.length;
  const afterSnake = start + HEADER + 2 * snake.length;
  const isCopied =
    copy(snake, 2, numbers, start + HEADER) &&
    copy(apples, 2, numbers, afterSnake) &&
    copy(opens, 3, numbers, afterSnake + 2 * apples.length);
  if (!isCopied) return;

  const answer = solver.answer(options);
  if (answer !== 0) return resultAt(answer, id);
  const json = solver.report(options);
  return json === undefined ? undefined : { ...(JSON.parse(json) as Result), id };
}

/** Comparing the names is quicker than a look-up in a set. */
function isField(name: string): boolean {
  const isList = name === "grid" || name === "snake" || name === "apples" || name === "opens";
  return isList || name === "id" || name === "tail" || name === "wrap" || name === "safe" || name === "health";
}

/** The module's memory. An array on it becomes empty when it grows, which any call may cause. */
function currentMemory(): Int32Array {
  if (memory.length === 0) memory = new Int32Array((native.shared_memory() as WebAssembly.Memory).buffer);
  return memory;
}

/** A negative one arrives as a number that is too large, and is refused as that. */
function isInteger(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

/** Copies items of `width` integers each, and says whether that is what they were. This loop is most of a call. */
function copy(items: unknown[], width: 2 | 3, numbers: Int32Array, start: number): boolean {
  for (let done = 0, at = start; done < items.length; done++, at = (at + width) | 0) {
    const item = items[done];
    if (!Array.isArray(item) || item.length !== width) return false;
    const row: unknown = item[0];
    const column: unknown = item[1];
    if (!isInteger(row) || !isInteger(column)) return false;
    numbers[at] = row;
    numbers[at + 1] = column;
    if (width === 3) {
      const release: unknown = item[2];
      if (!isInteger(release)) return false;
      numbers[at + 2] = release;
    }
  }
  return true;
}

/** In a game the walls stay as they are, so they are read only when they change. It says whether they are rows. */
function setGrid(solver: native.ListSolver, rows: unknown): boolean {
  if (!Array.isArray(rows)) return false;
  let same = 0;
  while (same < rows.length && rows[same] === solverRows[same]) same++;
  if (same === rows.length && same === solverRows.length) return true;
  const copied = Array.from<unknown>(rows);
  if (!copied.every((row) => typeof row === "string")) return false;
  solver.set_grid(copied);
  solverRows = copied;
  return true;
}

function resultAt(place: number, id: string | null): Result {
  const numbers = currentMemory();
  const status = STATUSES[numbers[place] ?? 0] ?? "unknown";
  const moves = numbers[place + 1] ?? -1;
  const bound = numbers[place + 2] ?? -1;
  let route = "";
  for (let made = 0, at = place + 3; made < moves; made += 4, at++) {
    const letters = FOUR_MOVES[numbers[at] ?? 0] ?? "";
    route += moves - made < 4 ? letters.slice(0, moves - made) : letters;
  }
  const hasRoute = moves >= 0;
  return {
    id,
    status,
    moves: hasRoute ? moves : null,
    route: hasRoute ? route : null,
    lower_bound: bound < 0 ? null : bound,
  };
}
