// Text to boards, within what the page can draw.

import { read_each as readEach } from "#native";
import { toOptions } from "#snakepath/convert";
import type { Board, Rules } from "#snakepath/types";

import { cellsOf, keyOf, opponentCells, sizeOf } from "../board/geometry.js";
import { count } from "../words.js";

export const MOST_CELLS = 100_000;

/** The library's advice about a setting, by its name there, in terms of the Open dialog. */
const ADVICE: Partial<Record<string, string>> = {
  WrapSegments: "if the board wraps, tick “Edges wrap” in Open",
  WrapArrows: "each arrow points at the segment nearer the head; across an edge, tick “Edges wrap” in Open",
  TryHoledox: "if this is POJ 1324, choose that format in Open",
  TryKattis: "A and 0 belong to the Kattis format, which has no #, @ or arrows",
  TakenForHoledox: "a first line of three numbers starts a POJ 1324 board; Open can choose another format",
  TakenForKattis: "with A or 0 this reads as Kattis: . free, A apple, 0 head, 1 to f body",
  DetectFormat: "choose the format “Detect it” in Open",
  GiveMap: "this page takes no separate map, so give the board its own grid",
  UseAsMap: "this page takes no Moving AI map, but the command does",
};

/** Why a board is not opened. */
export interface Fault {
  reason: string;
  line?: number;
  column?: number;
  help?: string | null;
}

export interface Found {
  board: Board;
  /** Reasons to doubt that a request was read as its game means it. */
  warnings: string[];
}

type Entry =
  [id: string | null, board: Board, warnings: string[], battlesnake: boolean] | (Fault & { advice: string | null });

export function describeFault({ reason, line, column, help }: Fault): string {
  return `${line ? `line ${line}, column ${column ?? 1}: ` : ""}${reason}${help ? ` (${help})` : ""}`;
}

/** Why the page cannot draw a board of this size, if it cannot. */
export function excess({ rows, columns }: { rows: number; columns: number }): string | undefined {
  if (rows * columns <= MOST_CELLS) return undefined;
  return `a board of ${rows} by ${columns} is too large for this page, which draws up to ${count(MOST_CELLS, "cell")}`;
}

function byLibrary(text: string, rules?: Rules): (Found | Fault)[] {
  return (JSON.parse(readEach(text, toOptions(rules))) as Entry[]).map((entry) => {
    if (!Array.isArray(entry)) return { ...entry, help: ADVICE[entry.advice ?? ""] ?? entry.help };
    const [id, board, warnings, battlesnake] = entry;
    const reason = excess(sizeOf(board));
    if (reason) return { reason };
    // The library leaves that rule out where it changes no route. The page keeps it, to know a request by.
    return { board: { ...(id !== null && { id }), ...board, ...(battlesnake && { battlesnake }) }, warnings };
  });
}

/** The page's own JSON for a board whose snake has been erased. The library reads it with a stand-in on an empty cell. */
function withoutSnake(text: string): Found | undefined {
  try {
    const board = JSON.parse(text) as Board;
    const taken = new Set([...board.apples, ...opponentCells(board)].map(keyOf));
    const standIn = board.snake.length === 0 && cellsOf(board, ".").find((cell) => !taken.has(keyOf(cell)));
    const [found] = standIn ? byLibrary(JSON.stringify({ ...board, snake: [standIn] })) : [];
    return found && "board" in found ? { ...found, board: { ...found.board, snake: [] } } : undefined;
  } catch {
    return undefined;
  }
}

/** Each board in text of any format, or why it cannot be opened. */
export function readBoards(text: string, rules?: Rules): (Found | Fault)[] {
  const entries = byLibrary(text, rules);
  const unfinished = entries.some((entry) => "board" in entry) ? undefined : withoutSnake(text);
  return unfinished ? [unfinished] : entries;
}

/** The first board in the text. It throws if that is bad. */
export function readBoard(text: string): Board {
  const [first = { reason: "there is no board here" }] = readBoards(text);
  if ("reason" in first) throw new Error(first.reason);
  return first.board;
}
