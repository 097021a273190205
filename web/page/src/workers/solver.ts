// The worker that runs the solver: it explains a board, or grades the moves that the user has steered.

import { initSync } from "#native";
import { after } from "#snakepath/boards";
import { check, distances, explain, solve } from "#snakepath/solving";
import type { Answer } from "#snakepath/types";

import { isDecided } from "../words.js";
import { type Grade, serve } from "./jobs.js";

/** The time for a first, short solve, so that there is a route to show while the proof goes on. */
const FIRST_LOOK_MS = 600;
const GRADE_MS = 3000;
/** The bytes that a search may use. A phone has little more to give. */
const memoryLimit = 512 << 20;

function later(answer: Answer, moves: number): Answer {
  const add = (number: number | null): number | null => (number === null ? null : number + moves);
  return { status: answer.status, moves: add(answer.moves), lower_bound: add(answer.lower_bound) };
}

serve<"analyse" | "grade">(
  {
    analyse(board, report) {
      const flood = distances(board);
      const first = explain(board, { traces: true, memoryLimit, timeLimitMs: FIRST_LOOK_MS });
      if ([...first.stages, ...first.shortcuts].every(isDecided)) return { explanation: first, flood };
      report({ explanation: first, flood });
      return { explanation: explain(board, { traces: true, memoryLimit, onProgress: report }), flood };
    },

    grade({ board, moves }): Grade {
      const [position, limits] = [after(board, moves), { memoryLimit, timeLimitMs: GRADE_MS }];
      if (!position.arrived) {
        const rest = solve(position.board, limits);
        return { ...later(rest, moves.length), next: rest.route?.[0] };
      }
      const [{ verdict }, next] = [check(board, moves, limits), undefined];
      if (verdict === "unsafe") return { status: "unreachable", moves: null, lower_bound: null, next };
      if (verdict === "safety_undecided") return { status: "unknown", moves: null, lower_bound: moves.length, next };
      return { status: "optimal", moves: moves.length, lower_bound: moves.length, next };
    },
  },
  (module) => initSync({ module }),
);
