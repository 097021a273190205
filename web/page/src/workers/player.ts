// The worker that plays whole games, advises on a turn, and writes files. It has the whole package inside it, and is loaded only
// when one of those is wanted.

import { Game } from "#native";
import { moves as weigh, toSvg, write } from "#snakepath/index";
import type { Board } from "#snakepath/types";

import { type Leg, serve } from "./jobs.js";

let game: Game | undefined;

function nextLeg(playing: Game): Leg {
  type Rest = [Leg["route"], Leg["promise"], Leg["isLeft"], Leg["ending"]];
  const [board, [route, promise, isLeft, ending]] = JSON.parse(playing.leg()) as [Board, Rest];
  return { board, route, promise, isLeft, ending };
}

serve<"advise" | "write" | "start" | "play">({
  advise: (board) => weigh(board),
  write: ({ board, picture }) => (picture ? toSvg(board, picture) : write(board, "grid")),
  start(board) {
    game = new Game(JSON.stringify(board), Math.random() * 2 ** 32);
    return null;
  },
  play({ moves, apple }) {
    if (!game) throw new Error("no game has started");
    if (apple) return game.place_apple(JSON.stringify(apple)) ? [nextLeg(game)] : [];
    const legs: Leg[] = [];
    for (let made = 0; made < moves && !legs.at(-1)?.ending; made += legs.at(-1)?.route.length ?? 0)
      legs.push(nextLeg(game));
    return legs;
  },
});
