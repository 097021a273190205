import * as native from "#native";

import { toOptions, toRoute, toText } from "./convert.js";
import type { Board, Cell, Ending, Input, Move, Opponent, Rules } from "./types.js";

/** A board that moves in place, for a search of your own. Any function that takes a board takes it as it stands. */
export class Position {
  readonly #position: native.Position;

  /** The board needs no apple. */
  constructor(board: Input, rules?: Rules) {
    this.#position = new native.Position(toText(board), toOptions(rules));
  }

  /** The segments, head first. */
  get snake(): readonly Cell[] {
    return this.toJSON().snake;
  }

  get apples(): readonly Cell[] {
    return this.toJSON().apples;
  }

  /** It is `null` for no limit. */
  get health(): number | null {
    return this.toJSON().health ?? null;
  }

  /** The other snakes that are alive. */
  get opponents(): readonly Opponent[] {
    return this.toJSON().opponents ?? [];
  }

  /** How a turn has ended the game, if one has. */
  get ending(): Ending | null {
    return (this.#position.ending() as Ending | undefined) ?? null;
  }

  /** The moves that `makeMove` accepts. */
  legalMoves(): Move[] {
    return JSON.parse(this.#position.legal_moves()) as Move[];
  }

  /** For your snake and then each opponent, the moves that it might live through in the next turn. */
  turnMoves(): Move[][] {
    return JSON.parse(this.#position.turn_moves()) as Move[][];
  }

  /** Moves your snake alone, and says whether it ate. It throws if the move is illegal. */
  makeMove(move: string): boolean {
    return this.#position.make_move(toRoute(move));
  }

  /** Moves your snake and then each opponent, all at once, by the rules of Battlesnake. It returns the `ending`. */
  makeTurn(moves: string | readonly Move[]): Ending | null {
    this.#position.make_turn(typeof moves === "string" ? moves : moves.map(toRoute).join(" "));
    return this.ending;
  }

  /** Takes back the last move or turn, and returns your move in it. */
  takeBack(): Move | null {
    return (this.#position.take_back() as Move | undefined) ?? null;
  }

  /** A guess at what the position is worth to your snake, as in the lookahead of `moves`, if it has one. */
  score(): number | null {
    return this.#position.score() ?? null;
  }

  /** The position as a board in the native format. */
  toJSON(): Board {
    return JSON.parse(this.#position.board()) as Board;
  }
}
