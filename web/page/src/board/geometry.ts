// Turns cells into the SVG paths that draw them. A cell is one unit square.

import type { Board, Cell } from "#snakepath/types";

export type Point = readonly [x: number, y: number];
/** A move as it is drawn. Across an edge that wraps, `to` is off the board. */
export type Stride = readonly [from: Point, to: Point];

export function sizeOf({ grid }: Board): { rows: number; columns: number } {
  return { rows: grid.length, columns: grid[0]?.length ?? 0 };
}

/** A board with nothing on it but a snake of one segment. */
export function emptyBoard(rows: number, columns: number): Board {
  const grid = Array<string>(rows).fill(".".repeat(columns));
  return { grid, snake: [[Math.floor(rows / 2), Math.floor(columns / 2)]], apples: [] };
}

export function cellsOf({ grid }: Board, symbol: "." | "#"): Cell[] {
  return grid.flatMap((text, row) =>
    Array.from(text).flatMap((own, column) => (own === symbol ? [[row, column] as const] : [])),
  );
}

/** Every cell of an opponent's body. */
export function opponentCells({ opponents = [] }: Board): Cell[] {
  return opponents.flatMap(({ body }) => body);
}

/** The targets, or for any other goal the apples. */
export function goalCells({ targets, apples }: Board): readonly Cell[] {
  return targets ?? apples;
}

type Placed = readonly [number, number, ...number[]];

export function isSame(a: Placed, b: Placed | undefined): boolean {
  return a[0] === b?.[0] && a[1] === b[1];
}

export function keyOf([row, column]: Placed): string {
  return `${row},${column}`;
}

export function centre([row, column]: Placed): Point {
  return [column + 0.5, row + 0.5];
}

export function between([x, y]: Point, [toX, toY]: Point, part: number): Point {
  return [x + (toX - x) * part, y + (toY - y) * part];
}

export function squares(cells: readonly Placed[]): string {
  return cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");
}

/** The move between two cells. A jump from one edge to the other is drawn as one step off the board. */
export function stride(from: Cell, to: Cell): Stride {
  const unit = (gap: number): number => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  const [x, y] = centre(from);
  return [
    [x, y],
    [x + unit(to[1] - from[1]), y + unit(to[0] - from[0])],
  ];
}

/** A move between the fractions `start` and `end` of its way. One that crosses an edge is drawn on both sides. */
export function strides(from: Cell, to: Cell, [start, end]: readonly [number, number] = [0, 1]): Stride[] {
  const [leaving, [entered, beforeEntering]] = [stride(from, to), stride(to, from)];
  const all: Stride[] = isSame(leaving[1], entered) ? [leaving] : [leaving, [beforeEntering, entered]];
  return all.map(([a, b]) => [between(a, b, start), between(a, b, end)]);
}

export function pairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, before) => [items[before] as T, item]);
}

export function pathOf(all: readonly Stride[]): string {
  return all.map(([from, to]) => `M${from.join(" ")}L${to.join(" ")}`).join("");
}

/** How far to the right of the middle a route runs, so that there and back are two lines. */
const LANE = 0.13;

/** A line along a walk. Laps that repeat are drawn once. */
export function lane(cells: readonly Cell[]): string {
  const moves = pairs(cells).flatMap(([from, to]) => strides(from, to));
  const rightOf = ([[x, y], [toX, toY]]: Stride): Point => [(y - toY) * LANE, (toX - x) * LANE];
  // Where two moves meet at a right angle, the point is shifted to the right of both, so that their lines join.
  const corner = ([x, y]: Point, own: Stride, other: Stride | undefined): string => {
    const [[dx, dy], [otherX, otherY]] = [rightOf(own), rightOf(other ?? own)];
    const turns = Number(dx * otherX + dy * otherY === 0);
    return `${(x + dx + turns * otherX).toFixed(2)} ${(y + dy + turns * otherY).toFixed(2)}`;
  };
  const pieces = moves.map(
    (move, at) => `M${corner(move[0], move, moves[at - 1])}L${corner(move[1], move, moves[at + 1])}`,
  );
  return [...new Set(pieces)].join("");
}
