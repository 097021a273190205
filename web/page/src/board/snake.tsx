import type { Cell } from "#snakepath/types";
import type { JSX } from "preact";

import { centre, isSame, pairs, pathOf, stride, strides } from "./geometry.js";

export interface Motion {
  /** The snake after its next move, and how much of that move is made. */
  next: readonly Cell[];
  fraction: number;
}

interface Props {
  /** Head first. */
  cells: readonly Cell[];
  /** With it, the snake is part of the way through its next move. */
  motion?: Motion;
  /** An opponent's colour, in degrees. */
  hue?: number;
}

export function Snake({ cells, motion, hue }: Props): JSX.Element | null {
  const [head, neck] = cells;
  if (!head) return null;
  const [target, fraction] = [motion?.next[0] ?? head, motion?.fraction ?? 0];
  const tailMoves = motion?.next.length === cells.length;
  const links = pairs([target, ...cells]);
  const body = links.flatMap(([to, from], link) =>
    strides(from, to, [tailMoves && link === links.length - 1 ? fraction : 0, link === 0 ? fraction : 1]),
  );

  const [[x, y], [aheadX, aheadY]] = fraction > 0 || !neck ? stride(head, target) : stride(neck, head);
  const degrees = (Math.atan2(aheadY - y, aheadX - x) * 180) / Math.PI;
  const heads = isSame(head, target) ? [centre(head)] : strides(head, target, [0, fraction]).map(([, to]) => to);
  return (
    <g class={hue === undefined ? "snake" : "snake opponent"} style={{ "--hue": hue }}>
      <path d={pathOf(body)} />
      {heads.map(([headX, headY], side) => (
        <g key={side} transform={`translate(${headX} ${headY}) rotate(${degrees})`}>
          <circle class="head" r="0.42" />
          {[-0.23, 0.23].map((across) => (
            <g key={across}>
              <circle class="eye" cx="0.25" cy={across} r="0.1" />
              <circle class="pupil" cx="0.28" cy={across} r="0.055" />
            </g>
          ))}
        </g>
      ))}
    </g>
  );
}
