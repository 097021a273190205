// Answers and errors in plain words.

import type { Answer, ReadError } from "#snakepath/types";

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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isReadError(error: unknown): error is ReadError {
  return error instanceof Error && "line" in error;
}

/** An error's message without its line and column, for a board whose text the user never sees. */
export function reasonOf(error: unknown): string {
  return isReadError(error) ? error.reason : messageOf(error);
}
