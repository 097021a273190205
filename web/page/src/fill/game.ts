// The Fill view's game of Snake. A worker plays it a little ahead, leg by leg, and the moves are shown here.

import { after } from "#snakepath/boards";
import type { Board } from "#snakepath/types";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { Jobs, Leg } from "../workers/jobs.js";
import { useRunner } from "../workers/runner.js";

interface Played {
  start: Board;
  isReady: boolean;
  /** The leg that is shown, and those that have been played after it. */
  legs: Leg[];
  /** The moves of the first that have been shown, and of the whole game. */
  step: number;
  moves: number;
  /** What the worker has been asked for, and has yet to give. */
  asked?: Jobs["play"]["given"];
  error?: string;
}

export interface Game extends Pick<Played, "isReady" | "moves" | "error"> {
  board: Board;
  leg: Leg | undefined;
  /** What is left of the leg's route. */
  route: string;
  /** The moves that are known and not yet shown. */
  ahead: number;
  /** Has the worker play on, unless it is busy or the game is over. */
  ask: (given: Jobs["play"]["given"]) => void;
  advance: (moves: number) => void;
}

function advanced(state: Played, moves: number): Played {
  let [legs, step] = [state.legs, state.step + moves];
  for (let [first] = legs; first && legs.length > 1 && step >= first.route.length; [first] = legs)
    [legs, step] = [legs.slice(1), step - first.route.length];
  const beyond = Math.max(step - (legs[0]?.route.length ?? 0), 0);
  return { ...state, legs, step: step - beyond, moves: state.moves + moves - beyond };
}

/** The game that is played from the board `start`. A new `start` begins a new game. */
export function useGame(start: Board): Game {
  const runner = useRunner("player.js");
  const fresh: Played = { start, isReady: false, legs: [], step: 0, moves: 0 };
  const [kept, setState] = useState(fresh);
  if (kept.start !== start) setState(fresh);
  const { isReady, legs, step, moves, asked, error } = kept.start === start ? kept : fresh;

  useEffect(() => {
    const update = (change: (old: Played) => Partial<Played>): void =>
      setState((old) => (old.start === start ? { ...old, ...change(old) } : old));
    if (!isReady)
      return runner.run("start", start, (reply) => update(() => ("error" in reply ? reply : { isReady: true })));
    if (!asked) return;
    return runner.run("play", asked, (reply) =>
      update((old) =>
        "result" in reply
          ? { ...advanced({ ...old, legs: [...old.legs, ...reply.result] }, 0), asked: undefined }
          : "error" in reply
            ? reply
            : {},
      ),
    );
  }, [runner, start, isReady, asked]);

  const [leg] = legs;
  const board = useMemo(() => (leg ? after(leg.board, leg.route.slice(0, step)).board : start), [leg, step, start]);
  return {
    ...{ isReady, moves, error, board, leg },
    route: leg?.route.slice(step) ?? "",
    ahead: legs.reduce((sum, { route }) => sum + route.length, -step),
    ask: (given) => setState((old) => (old.asked || old.legs.at(-1)?.ending ? old : { ...old, asked: given })),
    advance: (more) => setState((old) => advanced(old, more)),
  };
}
