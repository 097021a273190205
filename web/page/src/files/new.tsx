import type { Board } from "#snakepath/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { emptyBoard } from "../board/geometry.js";
import { Dialog } from "../controls/dialog.js";
import { Whole } from "../controls/fields.js";
import { excess, MOST_CELLS } from "./reading.js";

const SIDES = { min: 1, max: MOST_CELLS };

/** The New button and its dialog, which starts an empty board. */
export function NewButton({ onOpen }: { onOpen: (board: Board) => void }): JSX.Element {
  const [isShown, setIsShown] = useState(false);
  const [size, setSize] = useState({ rows: 8, columns: 10 });
  const fault = excess(size);
  const start = (): void => {
    onOpen(emptyBoard(size.rows, size.columns));
    setIsShown(false);
  };
  return (
    <>
      <button onClick={() => setIsShown(true)}>New</button>
      {isShown && (
        <Dialog title="A new board" onClose={() => setIsShown(false)}>
          <div class="fields">
            <Whole
              label="Rows"
              value={size.rows}
              {...SIDES}
              onChange={(rows = size.rows) => setSize({ ...size, rows })}
            />
            <Whole
              label="Columns"
              value={size.columns}
              {...SIDES}
              onChange={(columns = size.columns) => setSize({ ...size, columns })}
            />
          </div>
          {fault && (
            <p class="error" role="alert">
              That cannot be done: {fault}.
            </p>
          )}
          <button class="primary" disabled={fault !== undefined} onClick={start}>
            Start an empty board
          </button>
        </Dialog>
      )}
    </>
  );
}
