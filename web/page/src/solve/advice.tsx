// For a turn of Battlesnake: the move to play, and what is known of each.

import { walk } from "#snakepath/boards";
import type { Board, Count, Entry, Move, MoveFacts, MovesResult } from "#snakepath/types";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Numbers, Rings } from "../board/marks.js";
import { count } from "../words.js";
import { useRunner } from "../workers/runner.js";

const LETTERS: Record<Move, string> = { up: "U", right: "R", down: "D", left: "L" };
const MEETINGS = {
  lose: "A longer snake's head can meet it there.",
  tie: "A snake as long can meet it head to head, which kills both.",
  win: "It would win a head-to-head there.",
};
const ENDINGS = { win: "It forces a win", draw: "The others can force a draw", loss: "The others can force a loss" };

export interface Advice {
  result?: MovesResult;
  error?: string;
}

/** What `moves` says of a board that has opponents, or Battlesnake's rules. For any other it is undefined. */
export function useAdvice(board: Board): Advice | undefined {
  const runner = useRunner("player.js");
  const [kept, setKept] = useState<Advice & { board: Board }>();
  const isTurn = board.snake.length > 0 && Boolean(board.battlesnake ?? board.opponents?.length);
  useEffect(() => {
    if (isTurn) return runner.run("advise", board, (reply) => setKept({ board, ...reply }));
  }, [runner, board, isTurn]);
  if (isTurn) return kept?.board === board ? kept : {};
}

function movesIn({ min, max }: Count): string {
  if (max === null) return `at least ${count(min, "move")}`;
  return min === max ? count(min, "move") : `${min} to ${count(max, "move")}`;
}

function sentences({ head_to_head, lookahead, escape, lives, apple }: MoveFacts): string {
  const room = escape === null ? "may have a way out" : escape ? "has a way out" : "has no way out";
  const life = escape === false && lives ? `, and lives ${movesIn(lives)}` : "";
  const food = apple ? `the goal is ${movesIn(apple)} away` : "there is no route to the goal";
  return [
    head_to_head && MEETINGS[head_to_head],
    lookahead?.ending && `${ENDINGS[lookahead.ending]} in ${count(lookahead.turns, "turn")}.`,
    `If nobody gets in its way, the snake ${room}${life}; ${food}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function AdviceHeadline({ advice: { result, error } }: { advice: Advice }): JSX.Element {
  return (
    <div class="headline" role="status">
      <strong>
        {result ? (result.move ? `Play ${result.move}` : "No move is legal") : (error ?? "Weighing the moves…")}
      </strong>
    </div>
  );
}

export function Ranking({ result: { ranking, moves } }: { result: MovesResult }): JSX.Element {
  const illegal = Object.keys(LETTERS).filter((move) => !(move in moves));
  return (
    <ol class="ranking" aria-label="The moves, best first">
      {ranking.map(({ move, why }, place) => (
        <li key={move}>
          <b>{`${place + 1}. ${move}`}</b>
          <p>{why ?? (place === 0 && "It is the only legal move.")}</p>
          <p class="hint">{moves[move] && sentences(moves[move])}</p>
        </li>
      ))}
      {illegal.map((move) => (
        <li key={move}>
          <b>{move}</b>
          <p class="hint">It is fatal at once.</p>
        </li>
      ))}
    </ol>
  );
}

/** Each move's place on its cell, and a ring for the best. */
export function AdviceMarks({ board, result }: { board: Board; result: MovesResult }): JSX.Element {
  const walks = result.ranking.map(({ move }) => walk(board, LETTERS[move]));
  const places = walks.flatMap(([, cell], place): Entry[] => (cell ? [[...cell, place + 1]] : []));
  return (
    <>
      <Rings class="pointed" cells={walks[0]?.slice(1) ?? []} />
      <Numbers class="times" entries={places} />
    </>
  );
}
