// The Solve view: draw a board, and see its answer and the reasons for it.

import { walk } from "#snakepath/boards";
import type { Reason } from "#snakepath/types";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { goalCells } from "../board/geometry.js";
import { Legend } from "../board/legend.js";
import { Line, Rings } from "../board/marks.js";
import type { OnStroke } from "../board/pointing.js";
import { positionAfter, Replay } from "../board/replay.js";
import { Copy } from "../controls/copy.js";
import { Check } from "../controls/fields.js";
import { Transport, useTimeline } from "../controls/timeline.js";
import { Layout } from "../layout.js";
import type { Workspace } from "../workspace.js";
import { AdviceHeadline, AdviceMarks, Ranking, useAdvice } from "./advice.js";
import type { Analysis } from "./analysis.js";
import { type Brush, drawn } from "./edits.js";
import { Headline } from "./headline.js";
import { Rules } from "./rules.js";
import { Toolbar } from "./toolbar.js";
import { Why } from "./why.js";

interface Props {
  workspace: Workspace;
  analysis: Analysis;
  brush: Brush;
  onBrush: (brush: Brush) => void;
}

export function SolveView({ workspace, analysis, brush, onBrush }: Props): JSX.Element {
  const { board } = workspace;
  const [chosen, setChosen] = useState<Reason>();
  // A route takes the opponents to stand still, which can lose a game, so for a turn it is shown only on request.
  const [advice, [wantsRoute, setWantsRoute]] = [useAdvice(board), useState(false)];
  const explanation = !advice || wantsRoute ? analysis.explanation : undefined;
  const pointed = explanation?.reasons.find((reason) => reason === chosen) ?? explanation?.reasons.at(-1);
  const route = explanation?.route ?? "";
  const timeline = useTimeline({ subject: board, length: route.length, repeats: workspace.isFresh });
  const { step, fraction } = timeline;
  const health = useMemo(
    () => board.health && positionAfter(board, route.slice(0, step)).board.health,
    [board, route, step],
  );
  const fatal = useMemo(
    () => pointed?.route && <Line class="fatal" cells={walk(board, pointed.route)} />,
    [board, pointed],
  );

  // An edit changes the starting position, so the replay goes back to that.
  const draw: OnStroke = (cells, isFinished) => {
    timeline.seek(0);
    workspace.edit((old) => drawn(old, brush, cells), { isUnfinished: !isFinished });
  };
  const stage = (
    <>
      <Toolbar workspace={workspace} brush={brush} onBrush={onBrush} />
      <Replay
        label="Board to draw on"
        {...{ board, route, step, fraction }}
        escape={explanation?.escape}
        onStroke={draw}
      >
        {fatal}
        <Rings class="pointed" cells={pointed?.cells ?? []} />
        {advice?.result && !wantsRoute && <AdviceMarks board={board} result={advice.result} />}
      </Replay>
      {(!advice || wantsRoute) && <Transport timeline={timeline} unit="Move" />}
      <Legend
        board={board}
        health={health}
        marks={[
          [route, "route", "route"],
          [explanation?.escape, "escape", "way out"],
          [fatal, "fatal", pointed?.kind === "starves" ? "the route that dies" : "the route that leaves no way out"],
          [advice && !wantsRoute, "pointed", "the move to play; blue numbers rank the moves"],
        ]}
      />
    </>
  );
  const answer = advice ? <AdviceHeadline advice={advice} /> : <Headline analysis={analysis} />;
  const hasGoal = advice ?? goalCells(board).length > 0;
  const missing =
    board.snake.length === 0
      ? "There is no snake. Draw one with the Snake tool."
      : !hasGoal && "There is no goal. Add one with the Apple tool, or the Target tool.";
  return (
    <Layout label="The board" summary={missing ? <p class="headline">{missing}</p> : answer} stage={stage}>
      <section class="card answer">
        {advice?.result && <Ranking result={advice.result} />}
        {advice && (
          <Check label="Show the route if the others stood still" value={wantsRoute} onChange={setWantsRoute} />
        )}
        {advice && wantsRoute && <Headline analysis={analysis} />}
        {explanation && <Why explanation={explanation} pointed={pointed} onPoint={setChosen} />}
        {route && <Copy noun="route" text={route} />}
      </section>
      <Rules workspace={workspace} />
    </Layout>
  );
}
