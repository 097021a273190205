/** `[row, column]`, both from 0 at the top left. */
export type Cell = readonly [row: number, column: number];
/** A cell, with a release time, an amount of damage or the number of a move. */
export type Entry = readonly [row: number, column: number, number: number];

export type Move = "up" | "right" | "down" | "left";
export type Tail = "follow" | "block";
export type Goal = "nearest" | "target" | "all" | "in-order";
export type Format = "grid" | "holedox" | "kattis" | "json" | "battlesnake";
export type Opponents = "still" | "cautious" | "territory";
export type Status = "optimal" | "unreachable" | "feasible" | "unknown";

export type Ending = "loss" | "draw" | "win";
export type Mode = "clear-apples" | "trails" | "squad-crossing" | "squad-elimination" | "squad-health" | "squad-length";

/** Another snake on the board. */
export interface Opponent {
  /** Head first. */
  body: readonly Cell[];
  health?: number;
  /** Your own snake is in squad 0. */
  squad?: number;
  /** How many of its last segments have left their cells, while your snake alone has moved. */
  vacated?: number;
}

/** A board in the native format. */
export interface Board {
  id?: string;
  /** Rows of `.` for a free cell and `#` for a wall. */
  grid: readonly string[];
  /** Head first. */
  snake: readonly Cell[];
  apples: readonly Cell[];
  goal?: Goal;
  targets?: readonly Cell[];
  tail?: Tail;
  /** The segments that each apple adds. */
  growth?: number;
  /** The head may never go back to the cell that it has just left. */
  no_reverse?: boolean;
  last_move?: Move;
  wrap?: boolean;
  safe?: boolean;
  /** Cells that are closed for now, each with the first move that may end on it. */
  opens?: readonly Entry[];
  health?: number;
  full_health?: number;
  /** What each cell's damage falls by after each move. */
  fade?: number;
  damage?: readonly Entry[];
  battlesnake?: boolean;
  just_appeared?: boolean;
  opponents?: readonly Opponent[];
  /** The rules for a turn of all snakes, beyond the standard ones. */
  modes?: readonly Mode[];
}

/** Text or its UTF-8 in any format, the rows of a drawn board, a native board, or a Battlesnake request. */
export type Input = string | Uint8Array | readonly string[] | Board | object;

/** How to read a board, and rules that replace its own. */
export interface Rules {
  format?: Format;
  /** The text of a Moving AI map, for a board with no `grid`. */
  map?: string;
  /** In a Battlesnake request, the id or name of the snake to move in place of `you`. */
  snake?: string;
  /** In a request, keep off the cells that an equal or longer snake's head can enter now. */
  cautious?: boolean;
  goal?: Goal;
  /** `x` and `y` are as in a request. */
  targets?: readonly (Cell | { x: number; y: number } | "tail")[];
  apples?: readonly Cell[];
  tail?: Tail;
  /** The segments that each apple adds. */
  growth?: number;
  /** The head may never go back to the cell that it has just left. */
  noReverse?: boolean;
  /** The move that brought the head here, for a snake on one cell. */
  lastMove?: Move;
  wrap?: boolean;
  /** Count only routes after which the grown snake can move for ever. */
  safe?: boolean;
  health?: number;
  opens?: readonly Entry[];
  damage?: readonly Entry[];
}

/** The bounds of a search that is still running. */
export interface Progress {
  lower_bound: number;
  moves: number | null;
  nodes: number;
}

export interface Options extends Rules {
  /** For the whole call. By default there is no limit, but a small one on the work for choosing a move. */
  timeLimitMs?: number;
  /** Unlike a time limit, it gives the same result on every run. */
  nodeLimit?: number;
  /** In bytes. The default is 2 GiB. */
  memoryLimit?: number;
  engine?: "auto" | "bfs" | "dfs";
  /** What the other snakes of a Battlesnake request are taken to do. */
  opponents?: Opponents;
  /** Adds `nodes` and `seconds` to the result. */
  stats?: boolean;
  /** Called about twenty times a second during a long search, which stops if it returns `false`. */
  onProgress?: (progress: Progress) => unknown;
}

export interface MovesOptions extends Options {
  /** For how many moves a snake with limited health is followed. The default is 100. */
  horizon?: number;
  /** Adds `distances` to the result. */
  distances?: boolean;
}

export interface ExplainOptions extends Options {
  /** Adds `visits` to each shortcut. */
  traces?: boolean;
}

/** What is thrown for a board that cannot be read. For an object, the place is in its JSON. */
export interface ReadError extends Error {
  line: number;
  column: number;
  /** The cause alone. */
  reason: string;
}

/** A number of moves, as far as it is known. */
export interface Answer {
  status: Status;
  /** The length of the best route that was found. */
  moves: number | null;
  /** No route is shorter than this. It is `null` if there is none at all. */
  lower_bound: number | null;
}

/** What a Battlesnake request and `stats` add to any result. */
export interface Extras {
  turn?: number | null;
  snake?: string | null;
  warnings?: string[];
  nodes?: number;
  seconds?: number;
}

/** How a snake moves for ever: the stem, and then the cycle without end. */
export interface Escape {
  stem: string;
  cycle: string;
}

export interface Result extends Answer, Extras {
  id: string | null;
  /** Such as `"URRD"`. */
  route: string | null;
  /** With `safe`. It is `null` for a route that fills the board. */
  escape?: Escape | null;
  /** For a Battlesnake request. It is `null` only if no move is legal. */
  move?: Move | null;
}

/** Bounds on a number of moves. They are equal if it is known. */
export interface Count {
  min: number;
  max: number | null;
}

/** What is proven about a move, and under `model` what holds if the opponents do as they are taken to. */
export interface MoveFacts {
  escape: boolean | null;
  /** `null` is for ever. */
  lives: Count | null;
  apple: Count | null;
  safe_apple: Count | null;
  cells: number | null;
  head_to_head: "lose" | "tie" | "win" | null;
  model: {
    escape: boolean | null;
    escape_after_replies: boolean | null;
    apple: Count | null;
    cells_first: number | null;
    cells_lost: number | null;
  };
  /** What a search of the turns to come has found, if there was one. */
  lookahead: { ending: Ending | null; turns: number; score: number } | null;
}

/** For each row, for each column, the fewest moves that could bring the head there. */
export type Distances = (number | null)[][];

export interface MovesResult extends Extras {
  id: string | null;
  /** The best move. */
  move: Move | null;
  decided: boolean;
  opponents: Opponents;
  /** Each legal move. */
  moves: Partial<Record<Move, MoveFacts>>;
  /** The same, best first, each with the reason why it comes before the next. */
  ranking: { move: Move; why: string | null }[];
  distances?: Distances | null;
}

export type Stage = "empty" | "walls" | "waiting" | "exact" | "health" | "safe";
export type Shortcut = "body-as-walls" | "one-visit" | "no-revisit" | "other-tail";

export type Cause =
  | { kind: "no_goal" | "walled_in" | "search" | "undecided" }
  | { kind: "straight" | "walls" | "no_escape"; moves: number }
  | { kind: "release"; cell: Cell; release: number; moves: number }
  | { kind: "blocked"; cell: Cell; release: number; arrival: number }
  | { kind: "loop" | "crosses"; cell: Cell }
  | { kind: "trapped"; within: number | null }
  | { kind: "no_room_to_turn"; cell: Cell; within: number | null }
  | { kind: "starves"; cell: Cell; number: number };

/** Something that is proven about a board, with the cells to point at, and any route that it says fails. */
export type Reason = Cause & { stage: Stage; sentence: string; cells: Cell[]; route: string | null };

/** The move at which a shortcut goes wrong: of the true route for `rules_out` and `strays`, and else of its own. */
export interface Mistake {
  kind: "rules_out" | "strays" | "illegal" | "unsafe";
  number: number;
  cell: Cell;
  sentence: string;
}

/** What a shortcut answers. */
export interface Claim extends Answer {
  shortcut: Shortcut;
  route: string | null;
  right: boolean | null;
  mistake: Mistake | null;
  /** With `traces`: each cell that its search visits, with the move on which it takes the head to be there. */
  visits?: Entry[];
  /** With `traces`: whether the search goes on past those. */
  cut_short?: boolean;
}

export interface Explanation extends Result {
  /** The reason that settles the answer. */
  sentence: string;
  /** The answer as obstacles are added, with the moves that each adds to the one before, if that is a known number. */
  stages: (Answer & { stage: Stage; label: string; adds: number | null })[];
  reasons: Reason[];
  shortcuts: Claim[];
}

export interface Certified extends Result {
  /** One line of text, for `verify`. */
  certificate: string | null;
  /** Why there is none. */
  uncertified: string | null;
}

/** What a certificate proves. */
export type Verified = { status: "optimal"; moves: number } | { status: "unreachable"; moves: null };

/** The verdict on a route of this many `moves`. */
export type Judgement = { moves: number } & (
  | { verdict: "optimal" | "incomplete" | "unsafe" }
  | { verdict: "illegal"; number: number; move: Move; fault: string }
  | { verdict: "safety_undecided"; stop: string }
  | { verdict: "longer" | "length_undecided"; best: Answer & { route: string | null } }
);

/** A board after some moves. */
export interface Moved {
  board: Board;
  /** Each cell that is under the snake or has yet to open, with the first move from here that may end on it. */
  releases: Entry[];
  /** Whether the moves are a whole route, which ends at the goal. */
  arrived: boolean;
}

/** That the board will be filled, that the snake will not die, or nothing. */
export type PlayerPromise = "fill" | "alive" | "best-effort";

export interface PlayerOptions {
  /** The game always has just one apple, which stays until it is eaten. That allows shorter games. */
  steadyApple?: boolean;
  /** The same seed, effort and apples give the same routes. The default is 0. */
  seed?: number;
  /** How hard it looks for a short game, up to 1000. The default is 24. */
  effort?: number;
  tail?: Tail;
}

/** The proof that a player cannot lose from where it stands. */
export interface Certificate {
  stem: string;
  ways: { route: string; cycle: Cell[] }[];
}

/** Whole numbers, in a typed array or a plain one. An `Int32Array` is the quickest. */
export type Integers = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | readonly number[];

export type ArraysOptions = Pick<
  Options,
  | "tail"
  | "growth"
  | "noReverse"
  | "wrap"
  | "safe"
  | "opens"
  | "damage"
  | "engine"
  | "timeLimitMs"
  | "nodeLimit"
  | "memoryLimit"
> & {
  /** One number, or one for each snake. */
  health?: number | Integers;
  /** For each snake, for each cell, row by row: 1 for a wall of its own. */
  walls?: Integers;
  /** The same for release times. */
  releases?: Integers;
  /** For each snake, 0 or false to leave it out. */
  mask?: Integers | readonly boolean[];
};

/** Four numbers for each snake in turn: for up, right, down and left. */
export interface ArraysResult {
  /** The fewest moves to an apple, -1 if there is no route, -2 if a limit left that open, or -3 for an invalid snake. */
  distances: Int32Array;
  /** 1 if the move is legal and, under `safe`, the snake is proven to have an escape. */
  safe: Uint8Array;
  /** Why each invalid snake is so. */
  errors: string[];
}

export interface MoveArraysResult {
  /** For each snake, 0 to 3 for up, right, down and left, -1 if no move is legal or it is left out, or -3 if it is invalid. */
  moves: Int32Array;
  /** Why each invalid snake is so. */
  errors: string[];
}
