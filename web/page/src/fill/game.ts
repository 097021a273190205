// The Fill view's game of Snake. The library's player plans each route in a worker, and its moves are made here.

import { after } from "#snakepath/boards";
import type { Board, Cell } from "#snakepath/types";
import { useEffect, useState } from "preact/hooks";

import { cellsOf, keyOf } from "../board/geometry.js";
import { useRunner } from "../workers/runner.js";

interface Played {
  start: Board;
  /** The position now. It has an apple from when one is placed until that is eaten. */
  board: Board;
  moves: number;
  isReady: boolean;
  /** What is left of the way to the apple, once the player has planned it. */
  route?: string;
  error?: string;
}

export interface Game extends Played {
  /** The cells on which an apple can be placed. The game is won when there are none. */
  free: () => Cell[];
  place: (apple: Cell) => void;
  advance: (moves: number) => void;
}

export function emptyBoard(rows: number, columns: number): Board {
  const grid = Array<string>(rows).fill(".".repeat(columns));
  return { grid, snake: [[Math.floor(rows / 2), Math.floor(columns / 2)]], apples: [] };
}

function advanced(state: Played, moves: number): Played {
  if (!state.route) return state;
  const [made, route] = [state.route.slice(0, moves), state.route.slice(moves)];
  return {
    ...state,
    board: after(state.board, made).board,
    moves: state.moves + made.length,
    route: route || undefined,
  };
}

/** The game that is played from the board `start`. A new `start` begins a new game. */
export function useGame(start: Board): Game {
  const runner = useRunner("player.js");
  const fresh: Played = { start, board: start, moves: 0, isReady: false };
  const [kept, setState] = useState(fresh);
  if (kept.start !== start) setState(fresh);
  const state = kept.start === start ? kept : fresh;
  const unplanned = state.route === undefined ? state.board.apples[0] : undefined;

  useEffect(() => {
    const add = (news: Partial<Played>): void => setState((old) => (old.start === start ? { ...old, ...news } : old));
    if (!state.isReady) return runner.run("start", start, (reply) => add("error" in reply ? reply : { isReady: true }));
    if (!unplanned) return;
    return runner.run("route", unplanned, (reply) =>
      add("result" in reply ? { route: reply.result } : "error" in reply ? reply : {}),
    );
  }, [runner, start, state.isReady, unplanned]);

  return {
    ...state,
    free() {
      const covered = new Set(state.board.snake.map(keyOf));
      return cellsOf(start, ".").filter((cell) => !covered.has(keyOf(cell)));
    },
    place: (apple) =>
      setState((old) => (old.board.apples.length > 0 ? old : { ...old, board: { ...old.board, apples: [apple] } })),
    advance: (moves) => setState((old) => advanced(old, moves)),
  };
}
