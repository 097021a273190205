// The worker that runs the solver: it explains a board, or grades the moves that the user has steered.

import { initSync } from "#native";
import { after } from "#snakepath/boards";
import { check, distances, explain, solve } from "#snakepath/solving";
import type { Answer } from "#snakepath/types";

import { isDecided } from "../words.js";
import { type Grade, serve } from "./jobs.js";

/** A long search is run again and again with more time, so that all that the page shows comes from one result. */
const FIRST_LOOK_MS = 600;
const MORE_TIME = 4;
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
      for (let timeLimitMs = FIRST_LOOK_MS; ; timeLimitMs *= MORE_TIME) {
        const started = performance.now();
        const explanation = explain(board, { traces: true, memoryLimit, timeLimitMs });
        if ([...explanation.stages, ...explanation.shortcuts].every(isDecided)) return { explanation, flood };
        report({ explanation, flood });
        // The solve has half of the time. If it has not used that up, it has ended for another reason.
        if (isDecided(explanation) || performance.now() - started < timeLimitMs / 2)
          return { explanation: explain(board, { traces: true, memoryLimit }), flood };
      }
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
