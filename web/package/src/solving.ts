// The functions that search. Each throws an `Error` for bad input. Reaching a limit is no error: the result then
// has bounds.

import * as native from "#native";

import { toCallback, toOptions, toRoute, toText } from "./convert.js";
import type {
  Certified,
  Distances,
  Escape,
  ExplainOptions,
  Explanation,
  Input,
  Judgement,
  Move,
  MovesOptions,
  MovesResult,
  Options,
  Result,
  Verified,
} from "./types.js";

function ask(question: string, board: Input, options: Options | undefined, claim = ""): unknown {
  return JSON.parse(native.ask(question, toText(board), claim, toOptions(options), toCallback(options)));
}

/** Solves by way of text. The package's own `solve` tries a quicker way first, which the page does without. */
export function solve(board: Input, options?: Options): Result {
  return ask("solve", board, options) as Result;
}

/** For each legal first move, the result among the routes that start with it. */
export function firstMoves(board: Input, options?: Options): Partial<Record<Move, Result>> {
  return Object.fromEntries(ask("first_moves", board, options) as [Move, Result][]);
}

/** Solves, says why the answer is what it is, and gives what the usual shortcuts would answer. */
export function explain(board: Input, options?: ExplainOptions): Explanation {
  return ask("explain", board, options) as Explanation;
}

/** What each legal move is worth, and the best of them. The board needs no apple. */
export function moves(board: Input, options?: MovesOptions): MovesResult {
  return ask("moves", board, options) as MovesResult;
}

/** Solves, and proves the answer. The limits are for both together. */
export function certify(board: Input, options?: Options): Certified {
  return ask("certify", board, options) as Certified;
}

/** What a certificate proves. If it proves nothing, the error names the step that fails. */
export function verify(board: Input, certificate: string, options?: Options): Verified {
  if (typeof certificate !== "string") throw new TypeError("a certificate is a string");
  return ask("verify", board, options, certificate) as Verified;
}

/** Replays a route, and holds it against the best. */
export function check(board: Input, route: string, options?: Options): Judgement {
  return ask("check", board, options, toRoute(route)) as Judgement;
}

/** How the snake, as it stands, can move for ever without eating, or `null`. It throws if a limit is reached. */
export function escape(board: Input, options?: Options): Escape | null {
  return ask("escape", board, options) as Escape | null;
}

/** The fewest moves to each cell for a head that lays no trail and may wait. It throws if a limit is reached. */
export function distances(board: Input, options?: Options): Distances {
  return ask("distances", board, options) as Distances;
}
