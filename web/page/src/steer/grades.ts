import type { Board } from "#snakepath/types";
import { useEffect, useState } from "preact/hooks";

import type { Grade } from "../workers/jobs.js";
import { useRunner } from "../workers/runner.js";

const UNKNOWN: Grade = { status: "unknown", moves: null, lower_bound: 0, next: undefined };

/** The best route's length before any move, and after each. A worker finds them one by one, the latest first. */
export function useGrades(board: Board, moves: string): (Grade | undefined)[] {
  const runner = useRunner("solver.js");
  const [kept, setKept] = useState({ board, byMoves: new Map<string, Grade>() });
  const byMoves = kept.board === board ? kept.byMoves : undefined;
  const starts = Array.from({ length: moves.length + 1 }, (_, made) => moves.slice(0, made));
  const wanted = starts.findLast((start) => !byMoves?.has(start));

  useEffect(() => {
    if (wanted === undefined) return;
    return runner.run("grade", { board, moves: wanted }, (reply) => {
      const grade = "result" in reply ? reply.result : UNKNOWN;
      setKept((old) => ({ board, byMoves: new Map(old.board === board ? old.byMoves : []).set(wanted, grade) }));
    });
  }, [runner, board, wanted]);
  return starts.map((start) => byMoves?.get(start));
}
