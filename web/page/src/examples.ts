// Boards to start from, each with one lesson.

import { read } from "#snakepath/boards";
import type { Board, Rules } from "#snakepath/types";

const DRAWN: [name: string, rows: string, rules?: Rules][] = [
  [
    "Turn round in the room",
    `.....##.....
     .@.#.##.#...
     ...#.####.#.
     .###>>>1....
     ...#^###.#..
     .#.#^<##....`,
  ],
  [
    "Let the body pass",
    `..@.#..#.#
     .9876.....
     ##.45.....
     ..#321....
     ..........
     .........#
     ....#.....`,
  ],
  [
    "Close behind the tail",
    `........
     8765....
     .@.4....
     ...321..
     .#.#.#..
     ###.....`,
  ],
  [
    "No room to turn",
    `########...
     @>>>>>>1.#.
     ########.#.
     ########.##
     ########..#`,
  ],
  [
    "Walled in",
    `.......#..
     .4321..#.@
     .5.....#..
     .6......##
     ..........`,
  ],
  [
    "The quick way is fatal",
    `v<<<#....
     v.>^#...#
     >v^<<....
     #v#......
     @>v.#....
     ..1......`,
    { safe: true },
  ],
  [
    "Eat every apple",
    `@...#...@
     .##.#.#..
     ...321#..
     .#.4....#
     .#.5.##.@
     @........`,
    { goal: "all" },
  ],
  [
    "A door and hazards",
    `....#....
     .321.....
     ....#....
     ....#..@.
     ....#....
     .........`,
    {
      health: 14,
      opens: [[1, 4, 7]],
      damage: [
        [1, 6, 14],
        [2, 5, 14],
        [2, 6, 14],
        [5, 4, 14],
        [3, 6, 14],
      ],
    },
  ],
  [
    "A long snake in a maze",
    `...#...#.................
     .#.#.#.#####.#.##########
     .#.#.#.#...#.#.#.....#...
     .#.#.#.#.#.###.#...#.###.
     .#...#...#...#.#.........
     .#.########..#.###.#.###.
     .......#.......#.#.#.....
     ####.#.#######.#.#.###.#.
     ...#.#.#>>>>v#.#.#.#...#.
     .#.###.#^###v#.#.#.#.###.
     .#.#...#^..#v#.#.#.#.#...
     .#.#.##.^.##v#.#.#.#.#.##
     .#...#>>^#v<<#...#.#.#.#.
     .#####^###v#######.#.#.#.
     .@>>v#^#.#>>v#>>v#...#.#.
     .###v#^#.###v#^#1#####.#.
     ...#>>^....#>>^#.........`,
  ],
];

let boards: Board[] | undefined;

/** The example boards. They are parsed on the first call, since that needs the WebAssembly module to be loaded. */
export function examples(): [Board, ...Board[]] {
  boards ??= DRAWN.flatMap(([id, rows, rules]) => read(rows, rules).map((board) => ({ id, ...board })));
  return boards as [Board, ...Board[]];
}
