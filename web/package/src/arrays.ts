// Many environments of one size, from typed arrays and to typed arrays.

import * as native from "#native";

import { toOptions } from "./convert.js";
import type { ArraysOptions, ArraysResult, Integers, MoveArraysResult } from "./types.js";

type Arguments = [
  grid: readonly string[],
  bodies: Integers,
  lengths: Integers,
  apples: Integers,
  options?: ArraysOptions,
];

/**
 * The distance and safety of all four moves, for many snakes. `bodies` has as many cells for each snake, head first, of
 * which `lengths` says how many count. `apples` has as many for each too, with a negative row for no apple. A cell is its
 * row and then its column.
 */
export function solveArrays(...given: Arguments): ArraysResult {
  const { numbers, errors } = answer(false, ...given);
  const half = numbers.length / 2;
  return { distances: numbers.slice(0, half), safe: new Uint8Array(numbers.subarray(half)), errors };
}

/** The move to play for each of many snakes. On an empty board, a snake that plays these fills it. */
export function moveArrays(...given: Arguments): MoveArraysResult {
  const { numbers, errors } = answer(true, ...given);
  return { moves: numbers, errors };
}

function answer(wantsMoves: boolean, ...given: Arguments): { numbers: Int32Array; errors: string[] } {
  const [grid, bodies, lengths, apples, { health, walls, releases, mask, ...options } = {}] = given;
  if (!isRows(grid)) throw new Error("grid: it must be a list of rows");
  const answers = native.answer_arrays(
    wantsMoves,
    [...grid],
    toInt32("bodies", bodies),
    toInt32("lengths", lengths),
    toInt32("apples", apples),
    isList(health) ? toInt32("health", health) : undefined,
    walls && toInt32("walls", walls),
    releases && toInt32("releases", releases),
    mask && toInt32("mask", Array.isArray(mask) ? mask.map(Number) : (mask as Integers)),
    toOptions(isList(health) ? options : { ...options, health }),
  );
  const { numbers, errors } = answers;
  answers.free();
  return { numbers, errors };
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
