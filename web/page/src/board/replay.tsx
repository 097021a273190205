import { after, walk } from "#snakepath/boards";
import type { Board, Escape, Moved } from "#snakepath/types";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Line } from "./marks.js";
import { Picture } from "./picture.js";
import type { OnStroke } from "./pointing.js";

interface Props {
  label: string;
  board: Board;
  /** The moves, as letters. They must be legal. */
  route: string;
  escape?: Escape | null;
  step: number;
  fraction?: number;
  children?: ComponentChildren;
  onStroke?: OnStroke;
}

/** As `after`, but it takes a board with no snake too. */
export function positionAfter(board: Board, moves: string): Moved {
  return board.snake.length > 0 ? after(board, moves) : { board, releases: [...(board.opens ?? [])], arrived: false };
}

/** A board with its route drawn, and the snake some of the way along it. */
export function Replay({ board, route, escape, step, fraction = 0, ...rest }: Props): JSX.Element {
  const position = useMemo(() => positionAfter(board, route.slice(0, step)), [board, route, step]);
  const next = useMemo(() => positionAfter(board, route.slice(0, step + 1)), [board, route, step]);
  const line = useMemo(() => route && <Line class="route" cells={walk(board, route)} />, [board, route]);
  const way = escape && step === route.length && (
    <Line class="escape" cells={walk(position.board, escape.stem + escape.cycle)} />
  );
  const motion = fraction > 0 ? { next: next.board.snake, fraction } : undefined;
  // The numbers change when the head is halfway to its next cell.
  const [{ releases }, moves] = fraction < 0.5 ? [position, step] : [next, step + 1];
  return (
    <Picture
      {...rest}
      position={{ ...position, releases }}
      moves={moves}
      eaten={board.apples.length - position.board.apples.length}
      motion={motion}
      under={[line, way]}
    />
  );
}
