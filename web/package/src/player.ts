import * as native from "#native";

import { toJson, toText } from "./convert.js";
import type { Cell, Certificate, Input, Move, PlayerOptions, PlayerPromise } from "./types.js";

/** An autopilot for one game of Snake, on any map and from any position. */
export class Player {
  #player: native.Player;

  /** A player for an empty board. The snake is given head first. */
  constructor(rows: number, columns: number, snake: readonly Cell[], options?: PlayerOptions);
  /** A player for a board's map, snake and rules. */
  constructor(board: Input, options?: PlayerOptions);
  constructor(
    first: number | Input,
    second?: number | PlayerOptions,
    snake?: readonly Cell[],
    options?: PlayerOptions,
  ) {
    this.#player =
      typeof first === "number"
        ? native.Player.on_empty_board(toJson(first), toJson(second), toJson(snake), toJson(options ?? {}))
        : native.Player.on_board(toText(first), toJson(second ?? {}));
  }

  /** The player that `toJson` has saved. */
  static fromJson(text: string): Player {
    if (typeof text !== "string") throw new TypeError("a saved player is the text that toJson gives");
    const player = new Player(1, 2, [[0, 0]]);
    player.#player = native.Player.from_json(text);
    return player;
  }

  /** All that the player knows, as text. */
  toJson(): string {
    return this.#player.to_json();
  }

  /** The move to make on a board, or `null` if none is legal. Show it each position of the game in turn. */
  nextMove(board: Input): Move | null {
    return (this.#player.next_move(toText(board)) as Move | undefined) ?? null;
  }

  /** What it can promise from a position on. */
  promise(board: Input): PlayerPromise {
    return this.#player.promise(toText(board)) as PlayerPromise;
  }

  /** The apples that it is leaving alone, since it has gone round once without finding a safe way to any. */
  get leftAlone(): Cell[] {
    return JSON.parse(this.#player.left_alone()) as Cell[];
  }

  /** The segments, head first. */
  get snake(): Cell[] {
    return JSON.parse(this.#player.snake()) as Cell[];
  }

  /** The length that it is sure to reach. */
  get guaranteedLength(): number {
    return this.#player.guaranteed_length();
  }

  /** For a steady apple: the route to the one that has appeared, such as `"URRD"`. The snake follows it. */
  routeTo(apple: Cell): string {
    return this.#player.route_to(toJson(apple));
  }

  /** The proof that the player cannot lose from here. */
  certificate(): Certificate {
    return JSON.parse(this.#player.certificate()) as Certificate;
  }
}
