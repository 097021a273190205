// What the page and its workers say to each other.

import type { Answer, Board, Cell, Distances, Explanation, MovesResult, PlayerPromise, Result } from "#snakepath/types";

import { messageOf } from "../words.js";

export interface Findings {
  explanation: Explanation;
  flood: Distances;
}

/** The whole length of the best route that starts with the moves that the user has steered. */
export interface Grade extends Answer {
  /** That route's next move, as a letter. */
  next: string | undefined;
}

/** The part of a game from one change of its apples to the next. */
export interface Leg {
  board: Board;
  route: string;
  promise: PlayerPromise;
  /** Whether it ends with no meal, as the player has left the apples alone. */
  isLeft: boolean;
  ending: "full" | "stalled" | "dead" | null;
}

/** Each kind of job, with what it is given, what it may report on the way, and its result. */
export interface Jobs {
  analyse: { given: Board; report: Findings; result: Findings };
  grade: { given: { board: Board; moves: string }; report: never; result: Grade };
  advise: { given: Board; report: never; result: MovesResult };
  /** The board as `grid` text, or as a `picture` of a route. */
  write: { given: { board: Board; picture?: Pick<Result, "route" | "escape"> }; report: never; result: string };
  start: { given: Board; report: never; result: null };
  /** Plays at least so many `moves`, or else to an `apple` that the user has placed. */
  play: { given: { moves: number; apple?: Cell }; report: never; result: Leg[] };
}

export type Handlers<Kinds extends keyof Jobs> = {
  [Kind in Kinds]: (given: Jobs[Kind]["given"], report: (report: Jobs[Kind]["report"]) => void) => Jobs[Kind]["result"];
};

export type Reply<Kind extends keyof Jobs> =
  { report: Jobs[Kind]["report"] } | { result: Jobs[Kind]["result"] } | { error: string };

export interface Job<Kind extends keyof Jobs> {
  kind: Kind;
  given: Jobs[Kind]["given"];
  /** The page's WebAssembly module, already compiled. */
  module: WebAssembly.Module;
}

/** In a worker: answers each job that comes. */
export function serve<Kinds extends keyof Jobs>(
  handlers: Handlers<Kinds>,
  prepare?: (module: WebAssembly.Module) => void,
): void {
  const reply = (message: Reply<Kinds>): void => postMessage(message);
  addEventListener("message", ({ data: { kind, given, module } }: MessageEvent<Job<Kinds>>) => {
    try {
      prepare?.(module);
      reply({ result: handlers[kind](given, (report) => reply({ report })) });
    } catch (error) {
      reply({ error: messageOf(error) });
    }
  });
}
