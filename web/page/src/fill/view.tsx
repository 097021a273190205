// The Fill view: watch the library's player fill a board, or place its apples and try to kill it.

import { walk } from "#snakepath/boards";
import type { Cell } from "#snakepath/types";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { isSame, sizeOf } from "../board/geometry.js";
import { Apple, Line } from "../board/marks.js";
import { Picture } from "../board/picture.js";
import type { OnStroke } from "../board/pointing.js";
import { useFrames } from "../controls/events.js";
import { Choice, Whole } from "../controls/fields.js";
import { count } from "../words.js";
import { emptyBoard, useGame } from "./game.js";

const SIDES = { min: 2, max: 50 };
const FIRST_SIDE = 12;
/** The speed is 2 to the power of the slider, in moves a second. */
const SPEEDS = { min: 0, max: 13, first: 4 };
const SOURCES = { chance: "Appear at random", user: "You place them" };

export function FillView({ isShown }: { isShown: boolean }): JSX.Element | null {
  const [start, setStart] = useState(() => emptyBoard(FIRST_SIDE, FIRST_SIDE));
  const [source, setSource] = useState<keyof typeof SOURCES>("chance");
  const [speed, setSpeed] = useState(SPEEDS.first);
  const [isPaused, setIsPaused] = useState(false);
  /** Where the user wants the next apple, once this one is eaten and that cell is free. */
  const [wanted, setWanted] = useState<Cell>();
  const movesDue = useRef(0);
  const game = useGame(start);
  const [{ rows, columns }, { board }] = [sizeOf(start), game];
  const isFull = board.snake.length === rows * columns;

  useFrames(isShown && !isPaused && !isFull && game.isReady, (seconds) => {
    if (board.apples.length === 0) {
      const free = game.free();
      const apple =
        source === "chance" ? free[Math.floor(Math.random() * free.length)] : free.find((cell) => isSame(cell, wanted));
      if (apple) game.place(apple);
      setWanted(undefined);
    }
    movesDue.current += game.route ? 2 ** speed * seconds : 0;
    if (movesDue.current >= 1) game.advance(Math.floor(movesDue.current));
    movesDue.current %= 1;
  });
  if (!isShown) return null;

  const restart = (newRows = rows, newColumns = columns): void => {
    setStart(emptyBoard(newRows, newColumns));
    setWanted(undefined);
    setIsPaused(false);
  };
  const choose: OnStroke = (cells, isFinished) => {
    if (!isFinished) return;
    setSource("user");
    setWanted(cells.at(-1));
    setIsPaused(false);
  };
  const isWaiting = source === "user" && board.apples.length === 0;
  const advice = isWaiting
    ? "Press a free cell to place the next apple."
    : "Press any free cell to place the apples yourself, and try to kill it.";
  return (
    <main>
      <section class="stage" aria-label="The game">
        <Picture
          label="Board to place apples on"
          position={{ board, releases: [] }}
          under={<Line class="route" cells={walk(board, game.route ?? "")} />}
          onStroke={choose}
        >
          {wanted && <Apple cell={wanted} isLater />}
        </Picture>
      </section>
      <aside>
        <section class="card">
          <div class="headline">
            <strong>
              {board.snake.length} of {rows * columns}
            </strong>
            <span class="badge open">{count(game.moves, "move")}</span>
          </div>
          <progress aria-label="Cells filled" value={board.snake.length} max={rows * columns} />
          <p class={isFull ? "verdict good" : "verdict"} role="status">
            {game.error ?? (isFull ? "The board is full." : game.isReady ? advice : "Loading the player…")}
          </p>
          <div class="row">
            <button class="primary" disabled={isFull} onClick={() => setIsPaused(!isPaused)}>
              {isPaused ? "Play" : "Pause"}
            </button>
            <button onClick={() => restart()}>New game</button>
          </div>
          <label class="field">
            <span>Speed: {speed === SPEEDS.max ? "as fast as it can" : `${count(2 ** speed, "move")} a second`}</span>
            <input
              type="range"
              min={SPEEDS.min}
              max={SPEEDS.max}
              value={speed}
              onInput={(event) => setSpeed(event.currentTarget.valueAsNumber)}
            />
          </label>
          <div class="fields">
            <Whole label="Rows" value={rows} {...SIDES} onChange={(to) => restart(to)} />
            <Whole label="Columns" value={columns} {...SIDES} onChange={(to) => restart(rows, to)} />
          </div>
          <Choice label="Apples" names={SOURCES} value={source} onChange={setSource} />
          <p class="hint">
            It takes short cuts, but only those after which it can prove that it will fill the board, wherever the
            apples appear.
          </p>
        </section>
      </aside>
    </main>
  );
}
