import type { Board, Entry, Moved } from "#snakepath/types";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import { cellsOf, isSame, keyOf, sizeOf, squares } from "./geometry.js";
import { Apple, Numbers, Rings, Shade, Target } from "./marks.js";
import { type OnStroke, usePointing } from "./pointing.js";
import { type Motion, Snake } from "./snake.js";

/** An axis has at most this many numbers. */
const MOST_TICKS = 20;
/** A board is drawn no larger than if its longer side had this many cells. */
const FEWEST_CELLS = 6;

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
}

/** What a screen reader says of a cell. */
function describe(board: Board, [row, column]: readonly [number, number]): string {
  const lists = {
    head: board.snake.slice(0, 1),
    body: board.snake.slice(1),
    apple: board.apples,
    target: board.targets,
  };
  const things = Object.entries(lists).filter(([, cells]) => cells?.some((cell) => isSame(cell, [row, column])));
  const ground = board.grid[row]?.[column] === "#" ? "wall" : "free";
  return `Row ${row}, column ${column}: ${things.map(([name]) => name).join(", ") || ground}`;
}

function Ground({ board, margin }: { board: Board; margin: number }): JSX.Element {
  const { rows, columns } = sizeOf(board);
  const every = Math.max(rows, columns) > MOST_TICKS ? 5 : 1;
  const ticks = (side: number): number[] => Array.from({ length: Math.ceil(side / every) }, (_, tick) => tick * every);
  const dark = cellsOf(board, ".").filter(([row, column]) => (row + column) % 2 === 1);
  return (
    <>
      <rect class="floor" width={columns} height={rows} />
      <path class="chequer" d={squares(dark)} />
      <path class="wall" d={squares(cellsOf(board, "#"))} />
      <rect class={board.wrap ? "edge wraps" : "edge"} width={columns} height={rows} />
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
  const { board, releases } = position;
  const { rows, columns } = sizeOf(board);
  const { cursor, listeners } = usePointing(rows, columns, onStroke);
  const side = Math.max(rows, columns, FEWEST_CELLS);
  const [margin, slack] = [0.2 + side / 36, (side - Math.max(rows, columns)) / 2];
  const [width, height] = [columns + 1.2 * margin + 2 * slack, rows + 1.2 * margin];
  const ground = useMemo(() => <Ground board={board} margin={margin} />, [board, margin]);

  const covered = new Set([...board.snake, ...(motion?.next ?? [])].map(keyOf));
  const fromStart = releases.map(([row, column, release]): Entry => [row, column, moves + release]);
  const isInOrder = board.goal === "in-order";
  return (
    <div class="picture">
      <svg
        class={onStroke ? "board drawable" : "board"}
        viewBox={`${-margin - slack} ${-margin} ${width} ${height}`}
        role={hasKeys ? "application" : "img"}
        aria-label={label}
        tabindex={hasKeys ? 0 : undefined}
        {...listeners}
      >
        {ground}
        <svg width={columns} height={rows}>
          <Shade class="hazard" cells={board.damage?.filter(([, , damage]) => damage > 0) ?? []} />
          <Shade class="healing" cells={board.damage?.filter(([, , damage]) => damage < 0) ?? []} />
          <Shade class="timed" cells={releases.filter((entry) => !covered.has(keyOf(entry)))} />
          {under}
          <Snake cells={board.snake} motion={motion} />
          {board.targets?.map((cell) => (
            <Target key={keyOf(cell)} cell={cell} />
          ))}
          {board.apples.map((cell, order) => (
            <Apple key={order} cell={cell} isLater={isInOrder && order > 0} />
          ))}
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
