// What a view can draw on a board.

import type { Cell, Entry } from "#snakepath/types";
import type { JSX } from "preact";

import { centre, keyOf, lane, squares } from "./geometry.js";

/** More than this many numbers would be too small to see. */
const MOST_NUMBERS = 1200;
/** How far below the middle of a cell a number stands. */
const BASELINE = 0.125;
/** More cells than this are pointed at as an area, and not one by one. */
const MOST_RINGS = 3;

export function Numbers({ entries, class: kind }: { entries: readonly Entry[]; class: string }): JSX.Element | null {
  if (entries.length > MOST_NUMBERS) return null;
  return (
    <g class={`numbers ${kind}`}>
      {entries.map((entry) => (
        <text
          key={keyOf(entry)}
          x={centre(entry)[0]}
          y={centre(entry)[1] + BASELINE}
          class={Math.abs(entry[2]) > 99 ? "long" : ""}
        >
          {entry[2]}
        </text>
      ))}
    </g>
  );
}

export function Line({ cells, class: kind }: { cells: readonly Cell[]; class: string }): JSX.Element {
  return <path class={`line ${kind}`} d={lane(cells)} />;
}

export function Shade({ cells, class: kind }: { cells: readonly (Cell | Entry)[]; class: string }): JSX.Element {
  return <path class={kind} d={squares(cells)} />;
}

export function Rings({ cells, class: kind }: { cells: readonly Cell[]; class: string }): JSX.Element {
  if (cells.length > MOST_RINGS) return <Shade class="area" cells={cells} />;
  return (
    <g class={`rings ${kind}`}>
      {cells.map(([row, column], at) => (
        <rect key={at} x={column + 0.04} y={row + 0.04} width="0.92" height="0.92" rx="0.2" />
      ))}
    </g>
  );
}

/** Small labels in a corner of their cells, which leave the middle for something else. */
export function Tags({ tags, class: kind }: { tags: [Cell | Entry, string][]; class: string }): JSX.Element | null {
  if (tags.length > MOST_NUMBERS) return null;
  return (
    <g class={`numbers tags ${kind}`}>
      {tags.map(([[row, column], text], at) => (
        <text key={at} x={column} y={row}>
          {text}
        </text>
      ))}
    </g>
  );
}

export function Apple({ cell, isLater }: { cell: Cell; isLater?: boolean }): JSX.Element {
  return (
    <g class={isLater ? "apple later" : "apple"} transform={`translate(${centre(cell).join(" ")})`}>
      <path d="M0-.2C.16-.34.38-.22.36.02.34.26.16.4 0 .33-.16.4-.34.26-.36.02-.38-.22-.16-.34 0-.2z" />
      <path class="leaf" d="M0-.22C0-.38.1-.45.22-.44.22-.3.12-.23 0-.22z" />
    </g>
  );
}

export function Target({ cell }: { cell: Cell }): JSX.Element {
  return (
    <g class="target" transform={`translate(${centre(cell).join(" ")})`}>
      <circle r="0.4" />
      <circle r="0.24" />
    </g>
  );
}
