import type { Explanation, Reason } from "#snakepath/types";
import type { JSX } from "preact";

import { brief, count } from "../words.js";

interface Props {
  explanation: Explanation;
  /** The reason whose cells are marked on the board. */
  pointed: Reason | undefined;
  onPoint: (reason: Reason) => void;
}

/** The library's own sentence would name the time limit of one try, which the user did not set. */
function soFar({ moves, lower_bound }: Explanation): string {
  const found = moves === null ? "no route" : `a route of ${count(moves, "move")}`;
  return `So far the search has found ${found}, and proved that none has fewer than ${count(lower_bound ?? 0, "move")}.`;
}

/** The answer as a sum: the plain distance, and each obstacle that adds to it, with its reasons. */
export function Why({ explanation, pointed, onPoint }: Props): JSX.Element {
  const { stages, reasons } = explanation;
  const last = stages.findIndex(({ status }) => status === "unreachable");
  const steps = stages
    .slice(0, last < 0 ? undefined : last + 1)
    .map((stage) => ({
      ...stage,
      own: reasons.filter((reason) => reason.stage === stage.stage && reason.kind !== "undecided"),
    }))
    .filter(({ adds, own }, place) => place === 0 || adds !== 0 || own.length > 0);
  return (
    <ol class="stages" aria-label="How the answer adds up">
      {steps.map((step, place) => (
        <li key={step.stage}>
          <span class="label">{step.label}</span>
          <b>
            {step.adds === null
              ? `${step.status === "unreachable" ? "" : "in all, "}${brief(step)}`
              : `${place > 0 ? "+" : ""}${step.adds}`}
          </b>
          {step.own.map((reason) => (
            <button
              key={reason.kind}
              class="reason"
              aria-pressed={reason === pointed}
              onClick={() => onPoint(reason)}
              onPointerEnter={() => onPoint(reason)}
            >
              {reason.sentence}
            </button>
          ))}
        </li>
      ))}
      <li class="total">
        <span class="label">the answer</span>
        <b>{brief(explanation)}</b>
        {reasons.at(-1)?.kind === "undecided" && <p>{soFar(explanation)}</p>}
      </li>
    </ol>
  );
}
