import type { Board, Tail } from "#snakepath/types";
import type { JSX } from "preact";

import { sizeOf } from "../board/geometry.js";
import { Check, Choice, Whole } from "../controls/fields.js";
import { MOST_CELLS } from "../files/reading.js";
import { GOALS } from "../words.js";
import type { Workspace } from "../workspace.js";
import { resized, withGoal } from "./edits.js";

const MOST_HEALTH = 9999;
const MOST_GROWTH = 1000;
const TAILS: Record<Tail, string> = { follow: "Gives way", block: "Blocks" };

/** The fields that set the board's size and rules. */
export function Rules({ workspace: { board, edit } }: { workspace: Workspace }): JSX.Element {
  const { rows, columns } = sizeOf(board);
  const set = (rules: Partial<Board>): void => edit((old) => ({ ...old, ...rules }));
  const resize = (size: { rows?: number; columns?: number }): void => edit((old) => resized(old, size));
  return (
    <section class="card">
      <h2>Board and rules</h2>
      <div class="fields">
        <Whole label="Rows" value={rows} min={1} max={MOST_CELLS} onChange={(to) => resize({ rows: to })} />
        <Whole label="Columns" value={columns} min={1} max={MOST_CELLS} onChange={(to) => resize({ columns: to })} />
        <Whole
          label="Health"
          value={board.health}
          min={1}
          max={MOST_HEALTH}
          placeholder="∞"
          onChange={(health) => set({ health })}
        />
        <Whole
          label="Growth"
          value={board.growth ?? 1}
          min={0}
          max={MOST_GROWTH}
          onChange={(growth) => set({ growth })}
        />
      </div>
      <div class="fields">
        <Choice
          label="Goal"
          names={GOALS}
          value={board.goal ?? "nearest"}
          onChange={(goal) => edit((old) => withGoal(old, goal), { setsGoal: true })}
        />
        <Choice label="The tail" names={TAILS} value={board.tail ?? "follow"} onChange={(tail) => set({ tail })} />
      </div>
      <div class="row checks">
        <Check label="Edges wrap" value={board.wrap ?? false} onChange={(wrap) => set({ wrap })} />
        <Check label="No turning back" value={board.no_reverse ?? false} onChange={(on) => set({ no_reverse: on })} />
        <Check label="Safe: needs a way out" value={board.safe ?? false} onChange={(safe) => set({ safe })} />
      </div>
    </section>
  );
}
