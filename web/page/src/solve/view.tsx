// The Solve view: draw a board, and see its answer and the reasons for it.

import { after } from "#snakepath/boards";
import type { Reason } from "#snakepath/types";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { Legend } from "../board/legend.js";
import { Rings } from "../board/marks.js";
import type { OnStroke } from "../board/pointing.js";
import { Replay } from "../board/replay.js";
import { Transport, useTimeline } from "../controls/timeline.js";
import type { Workspace } from "../workspace.js";
import type { Analysis } from "./analysis.js";
import { drawn, type Tool } from "./edits.js";
import { Headline } from "./headline.js";
import { Rules } from "./rules.js";
import { Toolbar } from "./toolbar.js";
import { Why } from "./why.js";

export function SolveView({ workspace, analysis }: { workspace: Workspace; analysis: Analysis }): JSX.Element {
  const [{ board }, { explanation }] = [workspace, analysis];
  const [tool, setTool] = useState<Tool>("wall");
  const [chosen, setChosen] = useState<Reason>();
  const pointed = explanation?.reasons.find((reason) => reason === chosen) ?? explanation?.reasons.at(-1);
  const route = explanation?.route ?? "";
  const timeline = useTimeline({ subject: board, length: route.length, repeats: workspace.isFresh });
  const { step, fraction } = timeline;
  const health = useMemo(() => board.health && after(board, route.slice(0, step)).board.health, [board, route, step]);

  // An edit changes the starting position, so the replay goes back to that.
  const draw: OnStroke = (cells, isFinished) => {
    timeline.seek(0);
    workspace.edit((old) => drawn(old, tool, cells), !isFinished);
  };
  return (
    <main>
      <section class="stage" aria-label="The board">
        <Toolbar workspace={workspace} tool={tool} onTool={setTool} />
        <Replay
          label="Board to draw on"
          {...{ board, route, step, fraction }}
          escape={explanation?.escape}
          onStroke={draw}
        >
          <Rings class="pointed" cells={pointed?.cells ?? []} />
        </Replay>
        <Transport timeline={timeline} unit="Move" />
        <Legend board={board} health={health} />
      </section>
      <aside>
        <section class="card answer">
          <Headline analysis={analysis} />
          {explanation && <Why explanation={explanation} pointed={pointed} onPoint={setChosen} />}
        </section>
        <Rules workspace={workspace} />
      </aside>
    </main>
  );
}
