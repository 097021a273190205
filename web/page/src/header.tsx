import type { Board, Explanation } from "#snakepath/types";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import { ThemeButton } from "./controls/theme.js";
import { examples } from "./examples.js";
import { NewButton } from "./files/new.js";
import { OpenButton } from "./files/open.js";
import type { Opening } from "./files/opening.js";
import { SaveButton } from "./files/save.js";
import type { Link } from "./link.js";
import type { Workspace } from "./workspace.js";

interface Props {
  workspace: Workspace;
  explanation: Explanation | undefined;
  children: ComponentChildren;
}

/** The bar at the top: the list of boards, New, Open, Save and the theme. `children` are the buttons for the views. */
export function Header({ workspace, explanation, children }: Props): JSX.Element {
  const [own, setOwn] = useState<Board[]>([]);
  const listed = useMemo(() => [...examples(), ...own], [own]);
  const texts = useMemo(() => listed.map((board) => JSON.stringify(board)), [listed]);
  const current = texts.indexOf(JSON.stringify(workspace.board));
  const view = workspace.view === "fill" ? "solve" : workspace.view;

  /** Opens a board. The one that was drawn stays in the list, with any `others`. */
  const open = (link: Link, others: Board[] = []): void => {
    const added = [workspace.board, ...others].filter((board) => !texts.includes(JSON.stringify(board)));
    setOwn([...own, ...new Map(added.map((board) => [JSON.stringify(board), board])).values()]);
    workspace.open(link);
  };
  const isByPointer = useRef(false);
  const pick = (picker: HTMLSelectElement): void => {
    // Whoever picks by pointer wants the arrow keys to steer next, and not to pick again.
    if (isByPointer.current) picker.blur();
    const board = listed[Number(picker.value)];
    if (board) open({ board, view, moves: "" });
  };
  const opened = ({ boards, link, warnings }: Opening): void => {
    const [board] = boards;
    if (!board) return;
    open(link ?? { board, view, moves: "" }, boards);
    if (warnings.length > 0) workspace.notify(`Note: ${warnings.join("; ")}.`);
  };

  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        <span>snakepath</span>
      </h1>
      {children}
      <div class="files">
        <select
          aria-label="Board"
          value={current}
          onPointerDown={() => (isByPointer.current = true)}
          onKeyDown={() => (isByPointer.current = false)}
          onChange={(event) => pick(event.currentTarget)}
        >
          {current < 0 && <option value={-1}>{workspace.board.id ?? "Your board"}</option>}
          {listed.map((board, position) => (
            <option key={position} value={position}>
              {board.id ?? `Your board ${position - examples().length + 1} of ${own.length}`}
            </option>
          ))}
        </select>
        <NewButton onOpen={(board) => open({ board, view: "solve", moves: "" })} />
        <OpenButton onOpen={opened} />
        <SaveButton workspace={workspace} explanation={explanation} />
        <ThemeButton />
      </div>
    </header>
  );
}
