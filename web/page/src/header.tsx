import type { Board, Explanation } from "#snakepath/types";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { ThemeButton } from "./controls/theme.js";
import { examples } from "./examples.js";
import { OpenButton } from "./files/open.js";
import { SaveButton } from "./files/save.js";
import type { Workspace } from "./workspace.js";

/** Of the boards in a file, this many can be picked. */
const MOST_LISTED = 200;

interface Props {
  workspace: Workspace;
  explanation: Explanation | undefined;
  children: ComponentChildren;
}

/** The bar at the top: the list of boards, Open, Save and the theme. `children` are the buttons for the views. */
export function Header({ workspace, explanation, children }: Props): JSX.Element {
  const [own, setOwn] = useState<Board[]>([]);
  const listed = [...examples(), ...own];
  const text = JSON.stringify(workspace.board);
  const current = listed.findIndex((board) => JSON.stringify(board) === text);

  const isByPointer = useRef(false);
  const pick = (picker: HTMLSelectElement): void => {
    // Whoever picks by pointer wants the arrow keys to steer next, and not to pick again.
    if (isByPointer.current) picker.blur();
    const board = listed[Number(picker.value)];
    if (board) workspace.open(board);
    if (workspace.view === "fill") workspace.show("solve");
  };
  const opened = (boards: [Board, ...Board[]]): void => {
    setOwn(boards.slice(0, MOST_LISTED));
    workspace.open(boards[0]);
    if (workspace.view === "fill") workspace.show("solve");
    if (boards.length > MOST_LISTED) workspace.notify(`Only the first ${MOST_LISTED} boards are listed.`);
  };

  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        snakepath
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
        <OpenButton onOpen={opened} />
        <SaveButton workspace={workspace} explanation={explanation} />
        <ThemeButton />
      </div>
    </header>
  );
}
