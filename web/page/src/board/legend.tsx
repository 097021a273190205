import type { Board } from "#snakepath/types";
import type { JSX } from "preact";

/** What the marks on this board mean, and the health that the snake has now. */
export function Legend({ board, health }: { board: Board; health: number | undefined }): JSX.Element {
  const entries: [isShown: unknown, mark: string, meaning: string][] = [
    [true, "snake", "number: the move that frees the cell"],
    [true, "route", "route"],
    [board.safe, "escape", "way out"],
    [board.opens?.length || board.opponents?.length, "timed", "opens later"],
    [board.damage?.some(([, , damage]) => damage > 0), "hazard", "hazard"],
    [board.damage?.some(([, , damage]) => damage < 0), "healing", "heals"],
  ];
  return (
    <ul class="legend">
      {entries
        .filter(([isShown]) => isShown)
        .map(([, mark, meaning]) => (
          <li key={mark}>
            <i class={`swatch ${mark}`} />
            {meaning}
          </li>
        ))}
      {health !== undefined && <li class="health">Health {health}</li>}
    </ul>
  );
}
