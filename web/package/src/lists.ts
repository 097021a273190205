// The quick way from an object of plain lists to its result, with no text between. It gives up at anything unusual
// or wrong. The reader then takes over, and words the error.

import * as native from "#native";

import { isPlainObject, toOptions } from "./convert.js";
import { solve as solveText } from "./solving.js";
import type { Input, Options, Result, Status } from "./types.js";

const FIELDS = new Set(["id", "grid", "snake", "apples", "opens", "tail", "wrap", "safe", "health"]);
/** The numbers before the lists: whether the tail blocks, wrap, safe, health or 0, and the lengths of three lists. */
const HEADER = 7;
/** A board with more numbers than this goes by way of text. */
const MOST_NUMBERS = 1 << 14;
/** In the library's order. */
const STATUSES: readonly Status[] = ["optimal", "unreachable", "feasible", "unknown"];

let solver: native.ListSolver | undefined;
let solverRows: unknown[] = [];
let memory = new Int32Array();

/** Finds a shortest route, or proves that there is none. */
export function solve(board: Input, options?: Options): Result {
  const quick = options?.onProgress ? undefined : solveLists(board, toOptions(options));
  return quick ?? solveText(board, options);
}

function solveLists(board: unknown, options: native.Options): Result | undefined {
  if (!isPlainObject(board)) return;
  for (const name in board) if (!FIELDS.has(name)) return;
  const { id = null, grid, snake, apples, opens = [], tail = "follow", wrap = false, safe = false, health } = board;
  if (!Array.isArray(snake) || !Array.isArray(apples) || !Array.isArray(opens)) return;
  if (typeof wrap !== "boolean" || typeof safe !== "boolean" || (tail !== "follow" && tail !== "block")) return;
  if ((id !== null && typeof id !== "string") || (health !== undefined && (!isWhole(health) || health === 0))) return;
  if (HEADER + 2 * (snake.length + apples.length) + 3 * opens.length > MOST_NUMBERS) return;

  solver ??= new native.ListSolver(MOST_NUMBERS);
  if (!setGrid(solver, grid)) return;
  const start = solver.place();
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

/** The module's memory. An array on it becomes empty when it grows, which any call may cause. */
function currentMemory(): Int32Array {
  if (memory.length === 0) memory = new Int32Array((native.shared_memory() as WebAssembly.Memory).buffer);
  return memory;
}

function isWhole(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

/** Copies items of `width` whole numbers each, and says whether that is what they were. */
function copy(items: unknown[], width: 2 | 3, numbers: Int32Array, start: number): boolean {
  for (let done = 0, at = start; done < items.length; done++, at += width) {
    const item = items[done];
    if (!Array.isArray(item) || item.length !== width) return false;
    const row: unknown = item[0];
    const column: unknown = item[1];
    const last: unknown = item[width - 1];
    if (!isWhole(row) || !isWhole(column) || !isWhole(last)) return false;
    numbers[at] = row;
    numbers[at + 1] = column;
    numbers[at + width - 1] = last;
  }
  return true;
}

/** In a game the walls stay as they are, so they are read only when they change. It says whether they are rows. */
function setGrid(solver: native.ListSolver, rows: unknown): boolean {
  if (!Array.isArray(rows)) return false;
  if (solverRows.length === rows.length && solverRows.every((row, at) => row === rows[at])) return true;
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
  for (let move = 0; move < moves; move++) route += String.fromCharCode(numbers[place + 3 + move] ?? 0);
  const hasRoute = moves >= 0;
  return {
    id,
    status,
    moves: hasRoute ? moves : null,
    route: hasRoute ? route : null,
    lower_bound: bound < 0 ? null : bound,
  };
}
