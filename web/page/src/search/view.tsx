// The Shortcuts view: step through the solver's flood, or a simple search that may be wrong, beside the true route.

import { after, walk } from "#snakepath/boards";
import type { Board, Explanation } from "#snakepath/types";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { keyOf, sizeOf } from "../board/geometry.js";
import { Legend } from "../board/legend.js";
import { Line, Numbers, Rings, Shade, Tags } from "../board/marks.js";
import { Picture } from "../board/picture.js";
import { Replay } from "../board/replay.js";
import { Transport, useTimeline } from "../controls/timeline.js";
import { Layout } from "../layout.js";
import { type Analysis, useAnalysis } from "../solve/analysis.js";
import { Headline } from "../solve/headline.js";
import { STILL } from "../words.js";
import type { Findings } from "../workers/jobs.js";
import { describe, type Method, Methods } from "./methods.js";
import { isOwn, storyOfClaim, storyOfFlood, timed } from "./story.js";

/** A board more than this many times as wide as it is high has its two pictures one under the other. */
const WIDE = 1.6;

/** Each shortcut finds one apple. With more to eat, its answer would show only which of them it happened to take first. */
function toFirstApple(board: Board): Board {
  if (board.goal !== "all" && board.goal !== "in-order") return board;
  return { ...board, goal: undefined, apples: board.goal === "all" ? board.apples : board.apples.slice(0, 1) };
}

function captionOf({ status }: Explanation, move: number): string {
  if (status === "unreachable") return "The real snake has no route";
  if (status === "unknown") return "No route has been found yet";
  return `${status === "optimal" ? "The real snake" : "The best route so far"}, after move ${move}`;
}

function Searches({ board, method, explanation, flood }: Findings & { board: Board; method: Method }): JSX.Element {
  const [claim, route] = [explanation.shortcuts.find(({ shortcut }) => shortcut === method), explanation.route ?? ""];
  const story = useMemo(
    () => (claim ? storyOfClaim(board, claim, route) : storyOfFlood(flood, route.length)),
    [board, claim, flood, route],
  );
  const timeline = useTimeline({ subject: story, length: story.length, halt: story.wrongAt });
  const scene = useMemo(() => story.scene(timeline.step), [story, timeline.step]);
  const start = useMemo(() => after(board, ""), [board]);

  const mistake = timeline.step === story.wrongAt ? claim?.mistake : undefined;
  const ring = <Rings class="wrong" cells={mistake ? [mistake.cell] : []} />;
  const move = Math.min(scene.move, route.length);
  const numbered = story.isByMove ? scene.visited : scene.current;
  const taken = new Set(numbered.map(keyOf));
  const releases = start.releases.filter((entry) => !taken.has(keyOf(entry)));
  // The flood has one number for a cell, so the true route's later visits are marked on it.
  const trail = claim ? [] : timed(walk(board, route.slice(0, move)));
  const firsts = new Map(trail.toReversed().map((visit) => [keyOf(visit), visit]));
  const revisits = new Map(
    trail.filter((visit) => firsts.get(keyOf(visit)) !== visit).map((visit) => [keyOf(visit), visit]),
  );
  const { rows, columns } = sizeOf(board);
  const marks = [
    <Shade key="visited" class="visited" cells={scene.visited} />,
    <Shade key="current" class="current" cells={scene.current} />,
  ];
  return (
    <>
      <div class={columns > WIDE * rows ? "pair stacked" : "pair"}>
        <figure class="searching">
          <figcaption>{describe(method, board).name}: its move to each cell</figcaption>
          <Picture label="The search" position={{ board, releases }} under={marks}>
            <Line class="own" cells={scene.path} />
            <Numbers class="times" entries={numbered} />
            <Tags class="revisits" tags={Array.from(revisits.values(), (visit) => [visit, `↺${visit[2]}`])} />
            {ring}
          </Picture>
        </figure>
        <figure>
          <figcaption>{captionOf(explanation, move)}</figcaption>
          <Replay label="The true route" board={board} route={route} step={move}>
            {mistake && !isOwn(mistake) && ring}
          </Replay>
        </figure>
      </div>
      <Transport timeline={timeline} unit={story.isByMove ? "Move" : "Step"} />
      <p class="mistake" role="status">
        {mistake?.sentence ??
          (claim?.mistake && (
            <button onClick={() => timeline.seek(story.wrongAt ?? 0)}>Show where it goes wrong</button>
          ))}
      </p>
      {claim?.cut_short && (
        <p class="hint">This trace is cut short: the search goes on past the steps that are shown.</p>
      )}
      <Legend
        board={board}
        marks={[
          [true, "visited", "visited; blue number: the move on which the search is there"],
          [!claim && route, "revisit", "↺ the real snake is back here on that move"],
          [claim, "own", "the search's own path"],
          [route, "route", "the real route"],
          [claim?.mistake, "wrong", "where it goes wrong"],
        ]}
      />
    </>
  );
}

interface Props {
  board: Board;
  analysis: Analysis;
  method: Method;
  onPick: (method: Method) => void;
}

export function SearchView({ method, onPick, ...whole }: Props): JSX.Element {
  const board = useMemo(() => toFirstApple(whole.board), [whole.board]);
  const ofFirstApple = useAnalysis(board, board !== whole.board);
  const analysis = board === whole.board ? whole.analysis : ofFirstApple;
  const { explanation, flood } = analysis;
  const findings = explanation && flood && { board, method, explanation, flood };
  const summary = (
    <>
      <Headline analysis={analysis} />
      {board !== whole.board && <p class="hint">To the first apple only, since each of these searches finds one.</p>}
      {board.opponents && <p class="hint">{STILL}</p>}
    </>
  );
  return (
    <Layout label="The search beside the true route" summary={summary} stage={findings && <Searches {...findings} />}>
      {findings && (
        <section class="card">
          <Methods {...findings} onPick={onPick} />
          <p>{describe(method, board).how}</p>
        </section>
      )}
    </Layout>
  );
}
