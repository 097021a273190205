import type { Board } from "#snakepath/types";
import type { JSX } from "preact";

/** A line of a legend: whether it is shown, the class of its swatch, and its words. */
export type Key = [isShown: unknown, mark: string, meaning: string];

/** What a view's own `marks` and the board's mean, and the health that the snake has now. */
export function Legend({ board, health, marks }: { board: Board; health?: number; marks: Key[] }): JSX.Element {
  const hazard = board.health ? "hazard, with its cost in health" : "hazard, whose cost counts once Health is set";
  const keys: Key[] = [
    ...marks,
    [board.snake.length, "snake", "white number: the move on which the cell becomes free"],
    [board.opponents?.length, "opponent", "other snakes, each in its own colour"],
    [board.opens?.length, "timed", "not free yet"],
    [board.goal === "in-order", "apple", "apples, numbered in their order"],
    [board.damage?.some(([, , damage]) => damage > 0), "hazard", hazard],
    [board.damage?.some(([, , damage]) => damage < 0), "healing", "heals"],
  ];
  return (
    <ul class="legend">
      {keys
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
