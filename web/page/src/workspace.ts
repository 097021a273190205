// The board that all views share, with its history. It is always valid: an edit that would spoil it is refused.

import type { Board } from "#snakepath/types";
import { useEffect, useState } from "preact/hooks";

import { examples } from "./examples.js";
import { readBoards } from "./files/reading.js";
import { type Link, readLink, type View, writeLink } from "./link.js";
import { reasonOf } from "./words.js";

/** Browsers limit how often a page may change its address. */
const LINK_DELAY_MS = 150;

interface Stored extends Link {
  past: Board[];
  future: Board[];
  /** The board as it was before the drag that is in progress, if there is one. */
  beforeStroke?: Board;
  /** Whether the board is as it was opened, with no edit since. */
  isFresh: boolean;
  /** Whether the user has done anything. Until then the address stays as it came, even if it is broken. */
  isTouched: boolean;
  notice?: string;
}

export interface Workspace extends Link, Pick<Stored, "isFresh" | "notice"> {
  open: (board: Board) => void;
  /** Edits that are `unfinished` replace each other, and are undone together with the one that finishes them. */
  edit: (change: (board: Board) => Board, unfinished?: boolean) => void;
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
    const notice = `This link is broken, and may have been cut short: ${reasonOf(error)}.`;
    return { ...(before ?? { ...blank, ...first }), isTouched: false, notice };
  }
}

function withBoard(state: Stored, board: Board, past: Board[], future: Board[] = []): Stored {
  return { ...state, board, past, future, moves: "", isFresh: false, beforeStroke: undefined, notice: undefined };
}

function edited(state: Stored, change: (board: Board) => Board, unfinished: boolean): Stored {
  const before = state.beforeStroke ?? state.board;
  let [board, notice]: [Board, string?] = [state.board];
  try {
    [board] = readBoards(JSON.stringify(change(before)));
  } catch (error) {
    notice = `That cannot be done: ${reasonOf(error)}.`;
  }
  const isSame = (other: Board): boolean => JSON.stringify(board) === JSON.stringify(other);
  if (isSame(state.board)) board = state.board;
  if (unfinished) return { ...withBoard(state, board, state.past, state.future), beforeStroke: before, notice };
  if (isSame(before)) return { ...state, board, beforeStroke: undefined, notice };
  return { ...withBoard(state, board, [...state.past, before]), notice };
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

  const [previous, next] = [past.at(-1), future.at(-1)];
  return {
    ...state,
    open: (opened) => update((old) => ({ ...withBoard(old, opened, [...old.past, old.board]), isFresh: true })),
    edit: (change, unfinished = false) => update((old) => edited(old, change, unfinished)),
    undo: previous && (() => update((old) => withBoard(old, previous, past.slice(0, -1), [...future, board]))),
    redo: next && (() => update((old) => withBoard(old, next, [...past, board], future.slice(0, -1)))),
    show: (shown) => update((old) => ({ ...old, view: shown, notice: undefined })),
    steer: (change) => update((old) => ({ ...old, moves: change(old.moves) })),
    notify: (notice) => setState((old) => ({ ...old, notice })),
  };
}
