// What each tool does to a board. Whether the result is valid is for the library to say.

import type { Board, Cell, Entry, Goal } from "#snakepath/types";

import { isSame, keyOf, opponentCells, sizeOf } from "../board/geometry.js";
import { excess } from "../files/reading.js";

export type Tool = "wall" | "snake" | "apple" | "target" | "timed" | "hazard" | "erase";

/** The tool in hand, with the move on which a timed cell becomes free, and a hazard's damage. */
export interface Brush {
  tool: Tool;
  timed: number;
  hazard: number;
}

type Stroke = readonly Cell[];

function isWall({ grid }: Board, [row, column]: Cell): boolean {
  return grid[row]?.[column] === "#";
}

function painted(board: Board, cells: Stroke, symbol: "." | "#"): Board {
  const keys = new Set(cells.map(keyOf));
  const paint = (text: string, row: number): string =>
    text.replace(/./g, (own, column: number) => (keys.has(keyOf([row, column])) ? symbol : own));
  return { ...board, grid: board.grid.map(paint) };
}

/** With no target left, the goal is an apple again. */
function withTargets(board: Board, targets: readonly Cell[]): Board {
  if (targets.length > 0) return { ...board, goal: "target", targets };
  return { ...board, goal: board.goal === "target" ? undefined : board.goal, targets: undefined };
}

/** The board with only those apples, targets, timed cells, hazards and whole opponents that `keeps` accepts. */
function keeping(board: Board, keeps: (cell: Cell) => boolean): Board {
  const kept = <T extends readonly [number, number, ...number[]]>(items: readonly T[] = []): T[] =>
    items.filter(([row, column]) => keeps([row, column]));
  const things = { apples: kept(board.apples), opens: kept(board.opens), damage: kept(board.damage) };
  const opponents = board.opponents?.filter(({ body }) => body.every(keeps));
  return withTargets({ ...board, ...things, opponents }, kept(board.targets));
}

/** Accepts any cell but these. */
function outside(cells: Stroke): (cell: Cell) => boolean {
  const keys = new Set(cells.map(keyOf));
  return (cell) => !keys.has(keyOf(cell));
}

/** Puts walls on the cells of a drag, but not under a snake. A drag that starts on a wall takes walls away. */
function drawWalls(board: Board, stroke: Stroke): Board {
  if (stroke[0] && isWall(board, stroke[0])) return painted(board, stroke, ".");
  const cells = stroke.filter(outside([...board.snake, ...opponentCells(board)]));
  return painted(keeping(board, outside(cells)), cells, "#");
}

/** Lays the snake along a drag, head first, and clears any wall there. Going back to a segment cuts it there. */
function drawSnake(board: Board, stroke: Stroke): Board {
  if (!stroke.every(outside(opponentCells(board)))) throw new Error("another snake is in the way");
  const snake: Cell[] = [];
  for (const cell of stroke) {
    const earlier = snake.findIndex((segment) => isSame(segment, cell));
    if (earlier < 0) snake.push(cell);
    else snake.length = earlier + 1;
  }
  return { ...painted(board, snake, "."), snake, apples: board.apples.filter((apple) => !isSame(apple, snake[0])) };
}

/** A press puts a piece down or takes it away, and a drag moves it. */
function placed(board: Board, pieces: readonly Cell[], stroke: Stroke): readonly Cell[] {
  const [from, to] = [stroke[0], stroke.at(-1)];
  const held = pieces.findIndex((piece) => isSame(piece, from));
  if (!to || isWall(board, to)) return pieces;
  if (held < 0) return [...pieces, to];
  return stroke.length === 1 ? pieces.toSpliced(held, 1) : pieces.with(held, to);
}

/** Gives the cells of a drag a number. A drag that starts on a cell with that very number takes theirs away. */
function numbered(board: Board, entries: readonly Entry[] = [], stroke: Stroke, number: number): Entry[] {
  const cells = new Map(stroke.filter((cell) => !isWall(board, cell)).map((cell) => [keyOf(cell), cell]));
  const removes = entries.some((entry) => isSame(entry, stroke[0]) && entry[2] === number);
  const added = Array.from(removes ? [] : cells.values(), (cell): Entry => [...cell, number]);
  return [...entries.filter((entry) => !cells.has(keyOf(entry))), ...added];
}

/** The snake as far as its first segment that `keeps` refuses. Without its head, none is left. */
function cut({ snake }: Board, keeps: (cell: Cell) => boolean): readonly Cell[] {
  const first = snake.findIndex((segment) => !keeps(segment));
  return first < 0 ? snake : snake.slice(0, first);
}

function erased(board: Board, stroke: Stroke): Board {
  const keeps = outside(stroke);
  return { ...painted(keeping(board, keeps), stroke, "."), snake: cut(board, keeps) };
}

export function drawn(board: Board, brush: Brush, stroke: Stroke): Board {
  switch (brush.tool) {
    case "wall":
      return drawWalls(board, stroke);
    case "snake":
      return drawSnake(board, stroke);
    case "apple":
      return { ...board, apples: placed(board, board.apples, stroke) };
    case "target":
      return withTargets(board, placed(board, board.targets ?? [], stroke));
    case "timed":
      return { ...board, opens: numbered(board, board.opens, stroke, brush.timed) };
    case "hazard":
      return { ...board, damage: numbered(board, board.damage, stroke, brush.hazard) };
    case "erase":
      return erased(board, stroke);
  }
}

/** The board at another size. What falls off is dropped, and the snake is cut where it first leaves the board. */
export function resized(board: Board, size: { rows?: number; columns?: number }): Board {
  const { rows = sizeOf(board).rows, columns = sizeOf(board).columns } = size;
  const fault = excess({ rows, columns });
  if (fault) throw new Error(fault);
  const fits = ([row, column]: Cell): boolean => row < rows && column < columns;
  const grid = Array.from({ length: rows }, (_, row) => (board.grid[row] ?? "").padEnd(columns, ".").slice(0, columns));
  return { ...keeping(board, fits), grid, snake: cut(board, fits) };
}

/** The board with another goal. The goal `target` starts with one target, on the snake's tail. */
export function withGoal(board: Board, goal: Goal): Board {
  return { ...board, goal, targets: goal === "target" ? board.snake.slice(-1) : undefined };
}
