import type { Answer } from "#snakepath/types";
import type { JSX } from "preact";

import { count, isDecided } from "../words.js";
import type { Analysis } from "./analysis.js";

function bounds({ moves, lower_bound }: Answer): string {
  const fewest = lower_bound ?? 0;
  return moves === null
    ? `At least ${count(fewest, "move")}`
    : `${fewest.toLocaleString("en")} to ${count(moves, "move")}`;
}

/** The answer, or the bounds on it and a way to stop the search. */
export function Headline({ analysis }: { analysis: Analysis }): JSX.Element {
  const { explanation, isRunning, error } = analysis;
  if (explanation && isDecided(explanation)) {
    const { moves } = explanation;
    return (
      <div class="headline" role="status">
        <strong>{moves === null ? "No route" : count(moves, "move")}</strong>
        <span class="badge">{moves === null ? "proven" : "proven shortest"}</span>
      </div>
    );
  }
  const state = isRunning ? "searching" : "stopped";
  return (
    <div class={explanation || !isRunning ? "headline" : "headline fades-in"}>
      <strong>{explanation ? bounds(explanation) : "No answer yet"}</strong>
      <span class="badge open" role="status">
        {error ?? state}
      </span>
      <button onClick={isRunning ? analysis.stop : analysis.restart}>{isRunning ? "Stop" : "Search again"}</button>
    </div>
  );
}
