// The Steer view: move the snake yourself, and see how many moves each choice costs.

import { after, walk } from "#snakepath/boards";
import type { Answer, Board } from "#snakepath/types";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { isSame } from "../board/geometry.js";
import { Legend } from "../board/legend.js";
import { Line, Rings } from "../board/marks.js";
import { Picture } from "../board/picture.js";
import type { OnStroke } from "../board/pointing.js";
import { isInField, usePageEvent } from "../controls/events.js";
import { Check } from "../controls/fields.js";
import { IconButton } from "../controls/icon.js";
import { Layout } from "../layout.js";
import { messageOf, STILL } from "../words.js";
import type { Workspace } from "../workspace.js";
import { costOf, outlook } from "./costs.js";
import { useGrades } from "./grades.js";

const MOVES = [
  { letter: "U", name: "Up", arrow: "↑", icon: "up", keys: ["ArrowUp", "w"] },
  { letter: "L", name: "Left", arrow: "←", icon: "back", keys: ["ArrowLeft", "a"] },
  { letter: "D", name: "Down", arrow: "↓", icon: "down", keys: ["ArrowDown", "s"] },
  { letter: "R", name: "Right", arrow: "→", icon: "on", keys: ["ArrowRight", "d"] },
] as const;

export function SteerView({ workspace, best }: { workspace: Workspace; best: Answer | undefined }): JSX.Element {
  const { board, moves, steer } = workspace;
  const position = useMemo(() => after(board, moves), [board, moves]);
  const grades = useGrades(board, moves);
  const [showsHint, setShowsHint] = useState(false);
  const [refused, setRefused] = useState<{ board: Board; moves: string; words: string }>();
  const refusal = refused?.board === board && refused.moves === moves ? refused.words : undefined;

  const move = (letter: string): void =>
    steer((made) => {
      try {
        const hasArrived = after(board, made).arrived;
        if (!hasArrived) after(board, made + letter);
        setRefused(undefined);
        return hasArrived ? made : made + letter;
      } catch (error) {
        setRefused({ board, moves: made, words: `Not allowed: ${messageOf(error)}.` });
        return made;
      }
    });
  const takeBack = (number: number): void => {
    setRefused(undefined);
    steer((made) => made.slice(0, -number));
  };
  usePageEvent("keydown", (event) => {
    const pressed = MOVES.find(({ keys }) => keys.some((key) => key.toLowerCase() === event.key.toLowerCase()));
    const isForField = isInField(event) || event.target instanceof HTMLSelectElement;
    if (isForField || event.ctrlKey || event.metaKey || event.altKey || !(pressed || event.key === "Backspace")) return;
    event.preventDefault();
    if (pressed) move(pressed.letter);
    else takeBack(1);
  });
  const moveToCell: OnStroke = (cells, isFinished) => {
    const pressed = MOVES.find(({ letter }) =>
      walk(position.board, letter)
        .slice(1)
        .some((cell) => isSame(cell, cells.at(-1))),
    );
    if (pressed && !isFinished) move(pressed.letter);
  };

  const now = grades.at(-1);
  const costs = Array.from(moves, (letter, made) => ({
    ...costOf(grades[made], grades[made + 1]),
    move: MOVES.find((own) => own.letter === letter),
  }));
  const last = costs.at(-1);
  const stage = (
    <>
      <Picture
        label="Board to steer on"
        position={position}
        moves={moves.length}
        eaten={board.apples.length - position.board.apples.length}
        under={<Line class="route" cells={walk(board, moves)} />}
        onStroke={moveToCell}
        hasKeys={false}
      >
        {showsHint && now?.next && <Rings class="pointed" cells={walk(position.board, now.next).slice(1)} />}
      </Picture>
      <Legend board={board} health={position.board.health} marks={[[moves, "route", "your moves"]]} />
    </>
  );
  const summary = (
    <>
      <div class="headline small" role="status">
        <strong>{outlook(best, now, moves.length, position.arrived)}</strong>
      </div>
      {board.opponents && <p class="hint">{STILL}</p>}
    </>
  );
  return (
    <Layout class="steer" label="The board" summary={summary} stage={stage}>
      <section class="card">
        <p class={refusal ? "verdict lost" : `verdict ${last?.kind ?? ""}`} role="status">
          {refusal ??
            (last
              ? `Move ${moves.length} ${last.words}.`
              : "Use the arrow keys, the buttons, or a cell beside the head.")}
        </p>
        <div class="steering">
          <div class="pad" role="group" aria-label="Moves">
            {MOVES.map(({ letter, name, icon }) => (
              <IconButton
                key={letter}
                class={name.toLowerCase()}
                icon={icon}
                label={name}
                onClick={() => move(letter)}
              />
            ))}
          </div>
          <div class="column">
            <button disabled={!moves} onClick={() => takeBack(1)}>
              Take back
            </button>
            <button disabled={!moves} onClick={() => takeBack(moves.length)}>
              Start again
            </button>
          </div>
        </div>
        <Check label="Show a best next move" value={showsHint} onChange={setShowsHint} />
        <ol class="costs" aria-label="Your moves">
          {costs.map(({ kind, mark, words, move }, made) => (
            <li key={made} class={kind} aria-label={`${move?.name ?? ""} ${words}`} title={`Move ${made + 1} ${words}`}>
              {move?.arrow} {mark}
            </li>
          ))}
        </ol>
      </section>
    </Layout>
  );
}
