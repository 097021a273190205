import type { Board, Cell, Entry, Moved } from "#snakepath/types";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import { cellsOf, isSame, keyOf, opponentCells, sizeOf, squares } from "./geometry.js";
import { Apple, Numbers, Rings, Shade, Tags, Target } from "./marks.js";
import { type OnStroke, usePointing } from "./pointing.js";
import { type Motion, Snake } from "./snake.js";

/** An axis has at most this many numbers. */
const MOST_TICKS = 20;
/** A board is drawn no larger than if its longer side had this many cells. */
const FEWEST_CELLS = 6;
/** A board with a longer side than this scrolls, with so many pixels for a cell. */
const MOST_FITTED = 100;
const SCROLLING_CELL = 12;
/** The opponents' colours, in degrees. They keep clear of the snake's green, and of the red of apples. */
const HUES = [255, 335, 65, 205, 300, 100, 230];

interface Props {
  label: string;
  position: Pick<Moved, "board" | "releases">;
  /** The moves that have led to the position. Release times are shown as counted from the start. */
  moves?: number;
  motion?: Motion;
  /** Drawn under the snake, and over it. */
  under?: ComponentChildren;
  children?: ComponentChildren;
  onStroke?: OnStroke;
  /** Whether the keyboard can draw on the board too. */
  hasKeys?: boolean;
  /** The apples of the goal `in-order` that have been eaten. */
  eaten?: number;
}

/** What a screen reader says of a cell. */
function describe(board: Board, [row, column]: readonly [number, number]): string {
  const lists = {
    head: board.snake.slice(0, 1),
    body: board.snake.slice(1),
    apple: board.apples,
    target: board.targets,
    "other snake": opponentCells(board),
    timed: board.opens,
    hazard: board.damage,
  };
  const things = Object.entries(lists).filter(([, cells]) => cells?.some((cell) => isSame(cell, [row, column])));
  const ground = board.grid[row]?.[column] === "#" ? "wall" : "free";
  return `Row ${row}, column ${column}: ${things.map(([name]) => name).join(", ") || ground}`;
}

/** For each cell of apples that are eaten in order, their numbers. */
function orderOf(apples: readonly Cell[], eaten: number): [Cell, string][] {
  const byCell = new Map<string, [Cell, string]>();
  apples.forEach((cell, place) => {
    const earlier = byCell.get(keyOf(cell))?.[1];
    byCell.set(keyOf(cell), [cell, `${earlier ? `${earlier},` : ""}${eaten + place + 1}`]);
  });
  return [...byCell.values()];
}

/** `grid` has the rows, with a space between them. */
function Ground({ grid, wrap, margin }: { grid: string; wrap?: boolean; margin: number }): JSX.Element {
  const board = { grid: grid.split(" "), snake: [], apples: [] };
  const { rows, columns } = sizeOf(board);
  const every = Math.max(rows, columns) > MOST_TICKS ? 5 : 1;
  const ticks = (side: number): number[] => Array.from({ length: Math.ceil(side / every) }, (_, tick) => tick * every);
  const dark = cellsOf(board, ".").filter(([row, column]) => (row + column) % 2 === 1);
  return (
    <>
      <rect class="floor" width={columns} height={rows} />
      <path class="chequer" d={squares(dark)} />
      <path class="wall" d={squares(cellsOf(board, "#"))} />
      <rect class={wrap ? "edge wraps" : "edge"} width={columns} height={rows} />
      <g class="axes" font-size={margin * 0.62}>
        {ticks(rows).map((row) => (
          <text key={`row ${row}`} x={-margin / 2} y={row + 0.5} dy="0.35em">
            {row}
          </text>
        ))}
        {ticks(columns).map((column) => (
          <text key={column} x={column + 0.5} y={-margin / 4}>
            {column}
          </text>
        ))}
      </g>
    </>
  );
}

/** A position, with its row and column numbers. With `onStroke`, it can be drawn on. */
export function Picture(props: Props): JSX.Element {
  const { label, position, moves = 0, motion, under, children, onStroke, hasKeys = onStroke !== undefined } = props;
  const [{ board, releases }, { eaten = 0 }] = [position, props];
  const { rows, columns } = sizeOf(board);
  const { cursor, listeners } = usePointing(rows, columns, onStroke);
  const side = Math.max(rows, columns, FEWEST_CELLS);
  const scrolls = side > MOST_FITTED;
  const [margin, slack] = [scrolls ? 1.6 : 0.2 + side / 36, (side - Math.max(rows, columns)) / 2];
  const [width, height] = [columns + 1.2 * margin + 2 * slack, rows + 1.2 * margin];
  const [grid, { wrap, damage = [] }] = [board.grid.join(" "), board];
  const ground = useMemo(() => <Ground {...{ grid, wrap, margin }} />, [grid, wrap, margin]);

  const opponents = (board.opponents ?? []).map(({ body, vacated = 0 }) => body.slice(0, body.length - vacated));
  const covered = new Set([board.snake, motion?.next ?? [], ...opponents].flat().map(keyOf));
  const fromStart = releases.map(([row, column, release]): Entry => [row, column, moves + release]);
  const isInOrder = board.goal === "in-order";
  return (
    <div class={scrolls ? "picture scrolls" : "picture"} tabindex={scrolls && !hasKeys ? 0 : undefined}>
      <svg
        style={scrolls ? { width: `${width * SCROLLING_CELL}px`, height: `${height * SCROLLING_CELL}px` } : undefined}
        class={onStroke ? "board drawable" : "board"}
        viewBox={`${-margin - slack} ${-margin} ${width} ${height}`}
        role={hasKeys ? "application" : "img"}
        aria-label={label}
        tabindex={hasKeys ? 0 : undefined}
        {...listeners}
      >
        {ground}
        <svg width={columns} height={rows}>
          <Shade class="timed" cells={releases.filter((entry) => !covered.has(keyOf(entry)))} />
          <Shade class="hazard" cells={damage.filter(([, , cost]) => cost > 0)} />
          <Shade class="healing" cells={damage.filter(([, , cost]) => cost < 0)} />
          {under}
          {opponents.map((cells, place) => (
            <Snake key={place} cells={cells} hue={HUES[place % HUES.length]} />
          ))}
          <Snake cells={board.snake} motion={motion} />
          {board.targets?.map((cell) => (
            <Target key={keyOf(cell)} cell={cell} />
          ))}
          {board.apples.map((cell, order) => (
            <Apple key={order} cell={cell} isLater={isInOrder && order > 0} />
          ))}
          {isInOrder && <Tags class="order" tags={orderOf(board.apples, eaten)} />}
          <Tags
            class="damage"
            tags={damage.map((entry) => [entry, `${entry[2] > 0 ? "−" : "+"}${Math.abs(entry[2])}`])}
          />
          <Numbers class="releases" entries={fromStart} />
          {children}
          {hasKeys && <Rings class="cursor" cells={[cursor]} />}
        </svg>
      </svg>
      {hasKeys && (
        <span class="unseen" aria-live="polite">
          {describe(board, cursor)}
        </span>
      )}
    </div>
  );
}
