// The page's address holds all that a reload must keep: `#board=…&view=…&moves=…`, with the board in any format.

import { after } from "#snakepath/boards";
import type { Board } from "#snakepath/types";

import { examples } from "./examples.js";
import { readBoard } from "./files/reading.js";

/** The most steered moves that a link may hold, since each is replayed and graded. */
const MOST_MOVES = 2000;

export const VIEWS = ["solve", "steer", "search", "fill"] as const;
export type View = (typeof VIEWS)[number];

export interface Link {
  board: Board;
  view: View;
  /** The moves that the user has made in the Steer view, as letters. */
  moves: string;
}

/** Reads the part of the address from `#` on. Returns undefined if that is empty, and throws if it is broken. */
export function readLink(hash: string): Link | undefined {
  if (hash.length <= 1) return undefined;
  const fields = new URLSearchParams(hash.slice(1));
  const text = fields.get("board");
  const board = text === null && fields.has("view") ? examples()[0] : readBoard(text ?? "");
  const moves = (fields.get("moves") ?? "").toUpperCase();
  if (!/^[URDL]*$/.test(moves)) throw new Error("its moves are not all U, R, D or L");
  if (moves.length > MOST_MOVES) throw new Error(`it has more than ${MOST_MOVES} moves`);
  if (moves) after(board, moves);
  if (Array.from(moves).some((_, made) => after(board, moves.slice(0, made)).arrived))
    throw new Error("its moves go past the goal");
  return { board, view: VIEWS.find((view) => view === fields.get("view")) ?? "solve", moves };
}

export function writeLink({ board, view, moves }: Link): string {
  const fields = new URLSearchParams({ board: JSON.stringify(board) });
  if (view !== "solve") fields.set("view", view);
  if (moves) fields.set("moves", moves);
  return `#${fields.toString()}`;
}
