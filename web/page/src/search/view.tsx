// The Shortcuts view: step through the solver's flood, or a simple search that may be wrong, beside the true route.

import { after, walk } from "#snakepath/boards";
import type { Board } from "#snakepath/types";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { keyOf, sizeOf } from "../board/geometry.js";
import { Line, Numbers, Rings, Shade } from "../board/marks.js";
import { Picture } from "../board/picture.js";
import { Replay } from "../board/replay.js";
import { Transport, useTimeline } from "../controls/timeline.js";
import type { Analysis } from "../solve/analysis.js";
import { Headline } from "../solve/headline.js";
import type { Findings } from "../workers/jobs.js";
import { type Method, METHODS, Methods } from "./methods.js";
import { storyOfClaim, storyOfFlood } from "./story.js";

/** A board more than this many times as wide as it is high has its two pictures one under the other. */
const WIDE = 1.6;

function Searches({
  board,
  analysis,
  explanation,
  flood,
}: Findings & { board: Board; analysis: Analysis }): JSX.Element {
  const [method, setMethod] = useState<Method>("flood");
  const [claim, route] = [explanation.shortcuts.find(({ shortcut }) => shortcut === method), explanation.route ?? ""];
  const story = useMemo(() => (claim ? storyOfClaim(claim) : storyOfFlood(flood, route.length)), [claim, flood, route]);
  const timeline = useTimeline({ subject: story, length: story.length, halt: story.wrongAt });
  const scene = useMemo(() => story.scene(timeline.step), [story, timeline.step]);
  const start = useMemo(() => after(board, ""), [board]);

  const mistake = story.wrongAt !== undefined && timeline.step >= story.wrongAt ? claim?.mistake : undefined;
  const isOwn = mistake?.kind === "illegal" || mistake?.kind === "unsafe";
  const ring = <Rings class="wrong" cells={mistake ? [mistake.cell] : []} />;
  const shown = method === "other-tail" ? timeline.step : timeline.step === story.length ? Infinity : 0;
  const own = shown === 0 && scene.path ? scene.path : walk(board, claim?.route?.slice(0, shown) ?? "");
  const move = Math.min(scene.move, route.length);
  const numbered = scene.path ? scene.current : scene.visited;
  const taken = new Set(numbered.map(keyOf));
  const releases = start.releases.filter((entry) => !taken.has(keyOf(entry)));
  const { rows, columns } = sizeOf(board);
  const marks = [
    <Shade key="visited" class="visited" cells={scene.visited} />,
    <Shade key="current" class="current" cells={scene.current} />,
  ];
  return (
    <main>
      <section class="stage" aria-label="The search beside the true route">
        <div class={columns > WIDE * rows ? "pair stacked" : "pair"}>
          <figure class="searching">
            <figcaption>{METHODS[method].name}: its move to each cell</figcaption>
            <Picture label="The search" position={{ board, releases: releases }} under={marks}>
              <Line class="own" cells={own} />
              <Numbers class="times" entries={numbered} />
              {ring}
            </Picture>
          </figure>
          <figure>
            <figcaption>
              {explanation.route === null ? "The real snake has no route" : `The real snake, after move ${move}`}
            </figcaption>
            <Replay label="The true route" board={board} route={route} step={move}>
              {!isOwn && ring}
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
      </section>
      <aside>
        <section class="card">
          <Headline analysis={analysis} />
          <Methods explanation={explanation} method={method} onPick={setMethod} />
          <p>{METHODS[method].how}</p>
        </section>
      </aside>
    </main>
  );
}

export function SearchView({ board, analysis }: { board: Board; analysis: Analysis }): JSX.Element {
  const { explanation, flood } = analysis;
  if (explanation && flood) return <Searches {...{ board, analysis, explanation, flood }} />;
  return (
    <main>
      <section class="stage" />
      <aside>
        <section class="card">
          <Headline analysis={analysis} />
        </section>
      </aside>
    </main>
  );
}
