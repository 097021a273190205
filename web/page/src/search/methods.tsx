// The searches that the Shortcuts view can show, and a button for each that has its answer.

import type { Claim, Explanation, Shortcut } from "#snakepath/types";
import type { JSX } from "preact";

import { brief } from "../words.js";

export type Method = "flood" | Shortcut;

export const METHODS: Record<Method, { name: string; how: string }> = {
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
    how: "Breadth-first search with release times. It visits each cell only once, as early as it can.",
  },
  "no-revisit": {
    name: "No revisit",
    how: "Depth-first search with release times. It never returns to a cell on its path.",
  },
  "other-tail": {
    name: "The other tail rule",
    how: "An exact search, but with the other answer to whether the head may enter the cell that the tail is leaving.",
  },
};

function verdict(claim: Claim): [kind: string, word: string] {
  if (claim.right === null) return ["open", "undecided"];
  if (claim.right && claim.mistake) return ["slow", "lucky"];
  return claim.right ? ["good", "right"] : ["lost", "wrong"];
}

export function Methods(props: {
  explanation: Explanation;
  method: Method;
  onPick: (method: Method) => void;
}): JSX.Element {
  const { stages, shortcuts } = props.explanation;
  const rows = [
    ...stages
      .filter(({ stage }) => stage === "waiting")
      .map((answer) => ["flood", answer, ["open", "a bound"]] as const),
    ...shortcuts.map((claim) => [claim.shortcut, claim, verdict(claim)] as const),
  ];
  return (
    <div class="methods" role="group" aria-label="Search">
      {rows.map(([method, answer, [kind, word]]) => (
        <button key={method} aria-pressed={method === props.method} onClick={() => props.onPick(method)}>
          <span>{METHODS[method].name}</span>
          <b>{brief(answer)}</b>
          <span class={`badge ${kind}`}>{word}</span>
        </button>
      ))}
    </div>
  );
}
