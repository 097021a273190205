// Words for the Steer view: what each of the user's moves has cost, and how far the goal still is.

import type { Answer } from "#snakepath/types";

import { count, isDecided } from "../words.js";

interface Cost {
  kind: "good" | "slow" | "lost" | "open";
  mark: string;
  words: string;
}

/** What a move has cost, from the best whole route before it and after it. */
export function costOf(before: Answer | undefined, now: Answer | undefined): Cost {
  if (!before || !now || !isDecided(before) || !isDecided(now))
    return { kind: "open", mark: "?", words: "is not judged yet" };
  if (before.moves === null) return { kind: "open", mark: "", words: "changes nothing: there was no route" };
  if (now.moves === null) return { kind: "lost", mark: "✗", words: "leaves no route" };
  const extra = now.moves - before.moves;
  if (extra === 0) return { kind: "good", mark: "✓", words: "cost nothing" };
  return { kind: "slow", mark: `+${extra}`, words: `cost ${count(extra, "move")}` };
}

/** How things stand after the moves that have been `made`. */
export function outlook(best: Answer | undefined, now: Answer | undefined, made: number, hasArrived: boolean): string {
  if (!now) return "Thinking…";
  if (!isDecided(now)) return `Undecided: at least ${count(now.lower_bound ?? made, "move")} in all`;
  if (now.moves === null) return hasArrived ? "There, but with no way out" : "No route from here";
  const extra = best?.status === "optimal" ? now.moves - (best.moves ?? 0) : undefined;
  const against = extra === undefined ? "" : extra === 0 ? ": optimal" : `: ${extra} too many`;
  return hasArrived
    ? `There in ${count(made, "move")}${against}`
    : `${count(now.moves - made, "move")} to go${made ? against : ""}`;
}
