// Reading and moving on a board. Nothing here searches.

import * as native from "#native";

import { toOptions, toRoute, toText } from "./convert.js";
import type { Board, Cell, Input, Moved, Rules } from "./types.js";

/** Every board in the input, in the native format. It throws at the first that is bad. */
export function read(boards: Input, rules?: Rules): Board[] {
  const entries = JSON.parse(native.read(toText(boards), toOptions(rules))) as [string | null, Board][];
  return entries.map(([id, board]) => (id === null ? board : { id, ...board }));
}

/** The position after some moves, such as `"URRD"`, which may pass apples. It throws at the first illegal one. */
export function after(board: Input, moves: string, rules?: Rules): Moved {
  return JSON.parse(native.after(toText(board), toRoute(moves), toOptions(rules))) as Moved;
}

/** The head's cell, and then the cell after each move, until one meets a wall or an edge. No other rule counts. */
export function walk(board: Input, moves: string, rules?: Rules): Cell[] {
  return JSON.parse(native.walk(toText(board), toRoute(moves), toOptions(rules))) as Cell[];
}
