// Answers and errors in plain words.

import type { Answer, Goal } from "#snakepath/types";

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function isDecided({ status }: Answer): boolean {
  return status === "optimal" || status === "unreachable";
}

/** An answer in a few characters, for a table. */
export function brief({ status, moves, lower_bound: fewest }: Answer): string {
  if (status === "unreachable") return "no route";
  if (moves === null) return `≥ ${fewest ?? 0}`;
  return status === "optimal" ? String(moves) : `${fewest ?? 0}–${moves}`;
}

/** An error's message, without the line and column of a board whose text the user never sees. */
export function messageOf(error: unknown): string {
  if (error instanceof Error && "reason" in error) return String(error.reason);
  return error instanceof Error ? error.message : String(error);
}

export const GOALS: Record<Goal, string> = {
  nearest: "Any apple",
  target: "A target",
  all: "Every apple",
  "in-order": "Apples in order",
};

/** What a view that shows routes must say of a board with opponents. */
export const STILL =
  "The other snakes stand still here, so a route may lose a head-to-head. Solve has the move to play.";
