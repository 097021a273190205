// Many snakes on one map, from typed arrays and to typed arrays.

import * as native from "#native";

import { toOptions } from "./convert.js";
import type { ArraysOptions, ArraysResult, Integers } from "./types.js";

/**
 * The distance and safety of all four moves, for many snakes on one map. `bodies` has as many cells for each snake, head
 * first, of which `lengths` says how many count. `apples` has as many for each too, with a negative row for no apple. A
 * cell is its row and then its column.
 */
export function solveArrays(
  grid: readonly string[],
  bodies: Integers,
  lengths: Integers,
  apples: Integers,
  { health, ...options }: ArraysOptions = {},
): ArraysResult {
  if (!isRows(grid)) throw new Error("grid: it must be a list of rows");
  const each = isList(health) ? toInt32("health", health) : undefined;
  const answers = native.solve_arrays(
    [...grid],
    toInt32("bodies", bodies),
    toInt32("lengths", lengths),
    toInt32("apples", apples),
    each,
    toOptions(isList(health) ? options : { ...options, health }),
  );
  const half = answers.length / 2;
  return { distances: answers.slice(0, half), safe: new Uint8Array(answers.subarray(half)) };
}

/** A number that would change on the way is refused. */
function toInt32(name: string, numbers: Integers): Int32Array {
  if (numbers instanceof Int32Array) return numbers;
  const refusal = `${name}: it must be a flat list of integers`;
  if (!isList(numbers)) throw new Error(refusal);
  const converted = new Int32Array(numbers);
  const at = converted.findIndex((number, at) => number !== numbers[at]);
  if (at >= 0 || converted.length !== numbers.length) throw new Error(refusal);
  return converted;
}

function isList(value: unknown): value is Integers {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function isRows(grid: unknown): boolean {
  return Array.isArray(grid) && Array.from<unknown>(grid).every((row) => typeof row === "string");
}
