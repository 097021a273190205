import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Notice } from "./controls/notice.js";
import { examples } from "./examples.js";
import { Header } from "./header.js";
import { FillView } from "./fill/view.js";
import { Layout } from "./layout.js";
import { VIEWS, type View } from "./link.js";
import type { Method } from "./search/methods.js";
import { SearchView } from "./search/view.js";
import { useAnalysis } from "./solve/analysis.js";
import type { Brush } from "./solve/edits.js";
import { SolveView } from "./solve/view.js";
import { SteerView } from "./steer/view.js";
import { useWorkspace } from "./workspace.js";

const VIEW_NAMES: Record<View, string> = { solve: "Solve", steer: "Steer", search: "Shortcuts", fill: "Fill" };

/** The whole page: the header, and whichever of the four views is chosen. */
export function App(): JSX.Element {
  const workspace = useWorkspace();
  const { board, view, notice } = workspace;
  const hasSnake = board.snake.length > 0;
  const analysis = useAnalysis(board, hasSnake);
  // These are kept here so that they last from one board or view to the next.
  const [brush, setBrush] = useState<Brush>({ tool: "wall", timed: 5, hazard: 14 });
  const [method, setMethod] = useState<Method>("flood");
  // Once shown, the Fill view stays mounted, so that its game is kept. Until then its worker is not loaded.
  const [hasFilled, setHasFilled] = useState(false);
  if (view === "fill" && !hasFilled) setHasFilled(true);

  return (
    <>
      <Header workspace={workspace} explanation={analysis.explanation}>
        <nav aria-label="Views" class="segments">
          {VIEWS.map((name) => (
            <button key={name} aria-pressed={name === view} onClick={() => workspace.show(name)}>
              {VIEW_NAMES[name]}
            </button>
          ))}
        </nav>
      </Header>
      <Notice text={notice} onClose={() => workspace.notify(undefined)} />
      {view === "solve" && <SolveView {...{ workspace, analysis, brush }} onBrush={setBrush} />}
      {view === "steer" && hasSnake && <SteerView workspace={workspace} best={analysis.explanation} />}
      {view === "search" && hasSnake && <SearchView {...{ board, analysis, method }} onPick={setMethod} />}
      {(view === "steer" || view === "search") && !hasSnake && (
        <Layout label="No board" summary="Draw a snake in Solve first." />
      )}
      {hasFilled && <FillView drawn={board} isOwn={!examples().includes(board)} isShown={view === "fill"} />}
    </>
  );
}
