// The answer to the current board, from a worker.

import type { Board } from "#snakepath/types";
import { useEffect, useState } from "preact/hooks";

import { isDecided } from "../words.js";
import type { Findings } from "../workers/jobs.js";
import { useRunner } from "../workers/runner.js";

interface SoFar extends Partial<Findings> {
  board: Board;
  isRunning: boolean;
  error?: string;
}

export interface Analysis extends SoFar {
  stop: () => void;
  restart: () => void;
}

/** Whether a search that has started again has yet to catch up with what is shown. */
function isBehind({ explanation: now }: Findings, { explanation: old }: SoFar): boolean {
  if (!old || isDecided(now)) return false;
  return (now.moves ?? Infinity) > (old.moves ?? Infinity) || (now.lower_bound ?? 0) < (old.lower_bound ?? 0);
}

export function useAnalysis(board: Board, isWanted: boolean): Analysis {
  const runner = useRunner("solver.js");
  const [kept, setState] = useState<SoFar>({ board, isRunning: true });
  if (kept.board !== board) setState({ board, isRunning: true });
  const state = kept.board === board ? kept : { board, isRunning: true };

  useEffect(() => {
    if (!isWanted || !state.isRunning) return;
    const add = (news: Partial<SoFar>): void => setState((old) => (old.board === board ? { ...old, ...news } : old));
    return runner.run("analyse", board, (reply) => {
      if ("error" in reply) add({ error: reply.error, isRunning: false });
      else if ("result" in reply) add({ ...reply.result, isRunning: false });
      else setState((old) => (old.board !== board || isBehind(reply.report, old) ? old : { ...old, ...reply.report }));
    });
  }, [runner, board, isWanted, state.isRunning]);

  const stop = (): void => setState((old) => ({ ...old, isRunning: false }));
  return { ...state, stop, restart: () => setState((old) => ({ ...old, error: undefined, isRunning: true })) };
}
