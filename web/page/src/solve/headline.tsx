import type { JSX } from "preact";

import { count, isDecided } from "../words.js";
import type { Analysis } from "./analysis.js";

/** The bounds on the answer in words: the best from the first, short solve and from the search that is running. */
function bounds({ explanation, progress }: Analysis): string | undefined {
  const known = [explanation, progress].filter((source) => source !== undefined);
  if (known.length === 0) return undefined;
  const fewest = Math.max(...known.map((source) => source.lower_bound ?? 0));
  const most = Math.min(...known.map((source) => source.moves ?? Infinity));
  return most === Infinity ? `At least ${count(fewest, "move")}` : `${fewest} to ${count(most, "move")}`;
}

/** The answer, or the bounds on it and a way to stop the search. */
export function Headline({ analysis }: { analysis: Analysis }): JSX.Element {
  const { explanation, progress, isRunning, error } = analysis;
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
      <strong>{bounds(analysis) ?? "No answer yet"}</strong>
      <span class="badge open" role="status">
        {error ?? state}
      </span>
      <button onClick={isRunning ? analysis.stop : analysis.restart}>{isRunning ? "Stop" : "Search again"}</button>
      {progress && <span class="hint">{count(progress.nodes, "position")} searched</span>}
    </div>
  );
}
