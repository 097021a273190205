// The board that all views share, with its history. It is always valid, but that it may have no snake: an edit that
// would spoil it is refused.

import type { Board } from "#snakepath/types";
import { useEffect, useState } from "preact/hooks";

import { examples } from "./examples.js";
import { readBoard } from "./files/reading.js";
import { type Link, readLink, type View, writeLink } from "./link.js";
import { GOALS, messageOf } from "./words.js";

/** Browsers limit how often a page may change its address. */
const LINK_DELAY_MS = 150;

interface Stored extends Link {
  past: Board[];
  future: Board[];
  /** The board as it was before the drag that is in progress, if there is one. */
  beforeStroke?: Board;
  /** Whether that drag has been undone, so that the rest of it counts for nothing. */
  isStrokeUndone?: boolean;
  /** Whether the board is as it was opened, with no edit since. */
  isFresh: boolean;
  /** Whether the user has done anything. Until then the address stays as it came, even if it is broken. */
  isTouched: boolean;
  notice?: string;
}

interface Manner {
  /** Such edits replace each other, and are undone together with the one that finishes them. */
  isUnfinished?: boolean;
  /** Whether the user has asked for another goal. Any other change of goal is announced. */
  setsGoal?: boolean;
}

export interface Workspace extends Link, Pick<Stored, "isFresh" | "notice"> {
  open: (link: Link) => void;
  edit: (change: (board: Board) => Board, manner?: Manner) => void;
  undo?: () => void;
  redo?: () => void;
  show: (view: View) => void;
  steer: (change: (moves: string) => string) => void;
  notify: (notice: string | undefined) => void;
}

function fromAddress(before?: Stored): Stored {
  const blank = { past: before ? [...before.past, before.board] : [], future: [], isFresh: true, isTouched: false };
  const first: Link = { board: examples()[0], view: "solve", moves: "" };
  try {
    return { ...blank, ...(readLink(location.hash) ?? first) };
  } catch (error) {
    const notice = `This link is broken, and may have been cut short: ${messageOf(error)}.`;
    return { ...(before ?? { ...blank, ...first }), isTouched: false, notice };
  }
}

function withBoard(state: Stored, board: Board, past: Board[], future: Board[] = []): Stored {
  return { ...state, board, past, future, moves: "", isFresh: false, beforeStroke: undefined, notice: undefined };
}

function edited(state: Stored, change: (board: Board) => Board, { isUnfinished, setsGoal }: Manner): Stored {
  if (state.isStrokeUndone) return { ...state, isStrokeUndone: isUnfinished };
  const before = state.beforeStroke ?? state.board;
  let [board, notice]: [Board, string?] = [state.board];
  const isSame = (other: Board): boolean => JSON.stringify(board) === JSON.stringify(other);
  try {
    board = readBoard(JSON.stringify(change(before)));
  } catch (error) {
    const isTorn = before.wrap && messageOf(error).includes("is not next to");
    notice = `That cannot be done: ${isTorn ? "a snake lies across an edge" : messageOf(error)}.`;
  }
  if (!isSame(before)) board = { ...board, id: undefined };
  if (board.goal !== before.goal && !setsGoal)
    notice = `The goal is now “${GOALS[board.goal ?? "nearest"]}”, and no longer “${GOALS[before.goal ?? "nearest"]}”.`;
  if (isSame(state.board)) board = state.board;
  if (isUnfinished && board === state.board) return { ...state, beforeStroke: before, notice };
  if (isUnfinished) return { ...withBoard(state, board, state.past, state.future), beforeStroke: before, notice };
  if (isSame(before)) return { ...state, board, beforeStroke: undefined, notice };
  return { ...withBoard(state, board, [...state.past, before]), notice };
}

/** Takes back the drag that is in progress, or else the last edit. */
function undone(state: Stored): Stored {
  const { board, past, future, beforeStroke } = state;
  if (beforeStroke) return { ...withBoard(state, beforeStroke, past, [...future, board]), isStrokeUndone: true };
  return withBoard(state, past.at(-1) ?? board, past.slice(0, -1), [...future, board]);
}

export function useWorkspace(): Workspace {
  const [state, setState] = useState(fromAddress);
  const { board, view, moves, past, future, isTouched } = state;
  const update = (change: (state: Stored) => Stored): void => setState((old) => ({ ...change(old), isTouched: true }));

  useEffect(() => {
    const follow = (): void => setState(fromAddress);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    if (!isTouched) return;
    const write = (): void => history.replaceState(null, "", writeLink({ board, view, moves }));
    const timer = setTimeout(write, state.beforeStroke ? LINK_DELAY_MS : 0);
    return () => clearTimeout(timer);
  }, [board, view, moves, isTouched, state.beforeStroke]);

  const next = future.at(-1);
  return {
    ...state,
    open: (link) =>
      update((old) => ({ ...withBoard(old, link.board, [...old.past, old.board]), ...link, isFresh: true })),
    edit: (change, manner = {}) => update((old) => edited(old, change, manner)),
    undo: past.length > 0 || state.beforeStroke ? () => update(undone) : undefined,
    redo: next && (() => update((old) => withBoard(old, next, [...past, board], future.slice(0, -1)))),
    show: (shown) => update((old) => ({ ...old, view: shown, notice: undefined })),
    steer: (change) => update((old) => ({ ...old, moves: change(old.moves) })),
    notify: (notice) => setState((old) => ({ ...old, notice })),
  };
}
