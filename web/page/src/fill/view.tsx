// The Fill view: watch the library's player fill a board, or place its apples and try to kill it.

import { walk } from "#snakepath/boards";
import type { Board, Cell } from "#snakepath/types";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { cellsOf, emptyBoard, keyOf, sizeOf } from "../board/geometry.js";
import { Apple, Line } from "../board/marks.js";
import { Picture } from "../board/picture.js";
import { useFrames } from "../controls/events.js";
import { Choice, Whole } from "../controls/fields.js";
import { Layout } from "../layout.js";
import { count } from "../words.js";
import { type Game, useGame } from "./game.js";

const SIDES = { min: 2, max: 50 };
const FIRST_SIDE = 12;
/** The speed is 2 to the power of the slider, in moves a second. */
const SPEEDS = { min: 0, max: 13, first: 4 };
/** The worker keeps this far ahead of what is shown. */
const SECONDS_AHEAD = 0.25;
/** A longer route than this circles, and is not drawn. */
const LONGEST_ROUTE = 400;
const SOURCES = { chance: "At random", user: "You place them" };
const BOARDS = { empty: "An empty one", drawn: "The one in Solve" };
const PROMISES = {
  fill: "It promises to fill the board, wherever the apples appear.",
  alive: "It promises to stay alive. It knows no way to fill this board.",
  "best-effort": "It can promise nothing here, and does its best.",
};
const ENDINGS = {
  full: "The board is full.",
  stalled: "The snake can grow no more.",
  dead: "The snake has no move left.",
};

function statusOf({ board, error, isReady, leg, route, ahead }: Game, isWaiting: boolean): string {
  if (board.snake.length === 0) return "Draw a snake in Solve first.";
  if (error ?? !isReady) return error ?? "Loading the player…";
  if (!leg && !isWaiting) return "The player is making its plan…";
  if (leg?.ending && ahead === 0) return ENDINGS[leg.ending];
  if (leg?.isLeft && route) return "It has found no safe way to an apple, and circles until they move.";
  return isWaiting
    ? "Press a free cell to place the next apple."
    : "Press any free cell to place the apples yourself, and try to kill it.";
}

interface Props {
  /** The board of the other views, and whether it is the user's own, with which the first game then starts. */
  drawn: Board;
  isOwn: boolean;
  isShown: boolean;
}

export function FillView({ drawn, isOwn, isShown }: Props): JSX.Element | null {
  const [empty, setEmpty] = useState(() => emptyBoard(FIRST_SIDE, FIRST_SIDE));
  const [kind, setKind] = useState<keyof typeof BOARDS>(isOwn ? "drawn" : "empty");
  const [source, setSource] = useState<keyof typeof SOURCES>("chance");
  const [speed, setSpeed] = useState(SPEEDS.first);
  const [isPaused, setIsPaused] = useState(false);
  /** Where the user wants the next apple, once this one is eaten. */
  const [wanted, setWanted] = useState<Cell>();
  /** A copy is another game, so a new one is made for each start, and for each change to the drawn board. */
  const [copy, setCopy] = useState({ of: drawn, board: drawn });
  if (isShown && copy.of !== drawn) setCopy({ of: drawn, board: drawn });
  const movesDue = useRef(0);
  const start = kind === "drawn" ? copy.board : empty;
  const game = useGame(start);
  const isOver = Boolean(game.leg?.ending) && game.ahead === 0;
  const isWaiting = source === "user" && game.ahead === 0;

  useFrames(isShown && !isPaused && !isOver && game.isReady, (seconds) => {
    const moves = Math.ceil(2 ** speed * SECONDS_AHEAD);
    if (source === "chance" && game.ahead < moves) game.ask({ moves });
    if (isWaiting && wanted) {
      game.ask({ moves, apple: wanted });
      setWanted(undefined);
    }
    movesDue.current += game.ahead > 0 ? 2 ** speed * seconds : 0;
    if (movesDue.current >= 1) game.advance(Math.floor(movesDue.current));
    movesDue.current %= 1;
  });
  if (!isShown) return null;

  const { rows, columns } = sizeOf(start);
  const restart = (newRows = sizeOf(empty).rows, newColumns = sizeOf(empty).columns): void => {
    setEmpty(emptyBoard(newRows, newColumns));
    setCopy({ of: drawn, board: { ...drawn } });
    setWanted(undefined);
    setIsPaused(false);
  };
  const choose = (cell: Cell): void => {
    setSource("user");
    setWanted(cell);
    setIsPaused(false);
  };
  const board = isWaiting ? { ...game.board, apples: [] } : game.board;
  const [covered, cells] = [new Set(board.snake.map(keyOf)).size, cellsOf(start, ".").length];
  const stage = (
    <Picture
      label="Board to place apples on"
      position={{ board, releases: [] }}
      under={game.route && game.route.length <= LONGEST_ROUTE && <Line class="route" cells={walk(board, game.route)} />}
      onStroke={(cells, isFinished) => isFinished && cells[0] && choose(cells[0])}
    >
      {wanted && <Apple cell={wanted} isLater />}
    </Picture>
  );
  const summary = (
    <div class="headline">
      <strong>
        {covered} of {cells}
      </strong>
      <span class="badge open">{count(game.moves, "move")}</span>
    </div>
  );
  return (
    <Layout label="The game" summary={summary} stage={stage}>
      <section class="card">
        <progress aria-label="Cells filled" value={covered} max={cells} />
        <p class={covered === cells ? "verdict good" : "verdict"} role="status">
          {statusOf(game, isWaiting)}
        </p>
        <div class="row">
          <button class="primary" disabled={isOver} onClick={() => setIsPaused(!isPaused)}>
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
          <Choice label="Play on" names={BOARDS} value={kind} onChange={setKind} />
          <Choice label="Apples" names={SOURCES} value={source} onChange={setSource} />
        </div>
        {kind === "empty" && (
          <div class="fields">
            <Whole label="Rows" value={rows} {...SIDES} onChange={(to) => to && to !== rows && restart(to)} />
            <Whole
              label="Columns"
              value={columns}
              {...SIDES}
              onChange={(to) => to && to !== columns && restart(rows, to)}
            />
          </div>
        )}
        {game.leg && <p class="hint">{PROMISES[game.leg.promise]}</p>}
      </section>
    </Layout>
  );
}
