// The searches that the Shortcuts view can show, and a button for each that has its answer.

import type { Board, Claim, Distances, Shortcut } from "#snakepath/types";
import type { JSX } from "preact";

import { goalCells } from "../board/geometry.js";
import { brief } from "../words.js";
import type { Findings } from "../workers/jobs.js";

export type Method = "flood" | Shortcut;

export function describe(method: Method, { tail }: Board): { name: string; how: string } {
  const [name, may] = tail === "block" ? ["If the tail gave way", "may"] : ["If the tail blocked", "may not"];
  return {
    flood: {
      name: "The flood",
      how: "The head lays no trail, and may wait for a cell by stepping to and fro. No real snake is earlier, so this is a lower bound.",
    },
    "body-as-walls": {
      name: "Body as walls",
      how: "Breadth-first search that takes the body for walls that never move.",
    },
    "one-visit": {
      name: "One visit",
      how: "Breadth-first search that knows when each cell becomes free. It visits a cell only once, as early as it can.",
    },
    "no-revisit": {
      name: "No revisit",
      how: "Depth-first search that knows when each cell becomes free. It never returns to a cell on its path.",
    },
    "other-tail": {
      name,
      how: `An exact search under the other tail rule: the head ${may} enter the cell that the tail is leaving.`,
    },
  }[method];
}

function verdict(claim: Claim): [kind: string, word: string] {
  if (claim.right === null) return ["open", "undecided"];
  if (claim.right && claim.mistake) return ["slow", "lucky"];
  return claim.right ? ["good", "right"] : ["lost", "wrong"];
}

/** The move on which the flood first comes to an apple, or to a target. */
function arrival(board: Board, flood: Distances): string {
  const times = goalCells(board).map(([row, column]) => flood[row]?.[column] ?? Infinity);
  const first = times.reduce((least, time) => Math.min(least, time), Infinity);
  return first === Infinity ? "no route" : String(first);
}

interface Props extends Findings {
  board: Board;
  method: Method;
  onPick: (method: Method) => void;
}

export function Methods({ board, explanation, flood, ...props }: Props): JSX.Element {
  const rows = [
    ["flood", arrival(board, flood), ["open", "a bound"]] as const,
    ...explanation.shortcuts.map((claim) => [claim.shortcut, brief(claim), verdict(claim)] as const),
  ];
  return (
    <div class="methods" role="group" aria-label="Search">
      {rows.map(([method, answer, [kind, word]]) => (
        <button key={method} aria-pressed={method === props.method} onClick={() => props.onPick(method)}>
          <span>{describe(method, board).name}</span>
          <b>{answer}</b>
          <span class={`badge ${kind}`}>{word}</span>
        </button>
      ))}
    </div>
  );
}
