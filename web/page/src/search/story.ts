// Turns the cells that a search has visited into a story: the scenes that the Shortcuts view steps through.

import { walk } from "#snakepath/boards";
import type { Board, Cell, Claim, Distances, Entry, Mistake } from "#snakepath/types";

import { keyOf } from "../board/geometry.js";

export interface Scene {
  /** The cells that have been visited, each with the move on which the search takes the head to be there. */
  visited: Entry[];
  /** Those that are new in this scene, or for a depth-first search the path that it is on. */
  current: Entry[];
  /** The search's own path, in order. */
  path: Cell[];
  /** How far along the true route to show the snake. */
  move: number;
}

export interface Story {
  /** The number of the last scene. */
  length: number;
  /** Whether a scene is a move. Otherwise it is a step of a depth-first search. */
  isByMove: boolean;
  /** The scene in which the search goes wrong. */
  wrongAt?: number;
  scene: (number: number) => Scene;
}

/** Whether the wrong move is of the shortcut's own route, and not of the true one. */
export function isOwn({ kind }: Mistake): boolean {
  return kind === "illegal" || kind === "unsafe";
}

export function timed(cells: Cell[]): Entry[] {
  return cells.map((cell, move) => [...cell, move]);
}

function latest(visits: Entry[]): Entry[] {
  return [...new Map(visits.map((visit) => [keyOf(visit), visit])).values()];
}

/** A breadth-first search, with a scene for each move. The real snake beside it stops at the move `wrongAt`. */
function byLayers(visits: Entry[], atLeast: number, pathAt: (move: number) => Cell[], wrongAt?: number): Story {
  const scene = (move: number): Scene => {
    const visited = latest(visits.filter(([, , time]) => time <= move));
    const current = visited.filter(([, , time]) => time === move);
    return { visited, current, path: pathAt(move), move: Math.min(move, wrongAt ?? move) };
  };
  return { length: visits.reduce((most, [, , time]) => Math.max(most, time), atLeast), isByMove: true, wrongAt, scene };
}

/** A depth-first search, with a scene for each visit, and one more for its `ending`: its route, or the way to its mistake. */
function byDepth(visits: Entry[], ending: Cell[], wrongMove?: number): Story {
  const length = ending.length > 0 ? visits.length : Math.max(visits.length - 1, 0);
  const scene = (number: number): Scene => {
    const soFar = visits.slice(0, number + 1);
    const path = number < visits.length ? [] : timed(ending);
    if (number < visits.length) for (const visit of soFar) path.splice(visit[2], Infinity, visit);
    const move =
      number < visits.length ? Math.min(path.length, wrongMove ?? Infinity) - 1 : (wrongMove ?? path.length - 1);
    return {
      visited: soFar,
      current: path,
      path: path.map(([row, column]) => [row, column]),
      move: Math.max(move, 0),
    };
  };
  return { length, isByMove: false, wrongAt: wrongMove === undefined ? undefined : length, scene };
}

export function storyOfFlood(flood: Distances, moves: number): Story {
  const visits = flood.flatMap((times, row) =>
    times.flatMap((time, column): Entry[] => (time === null ? [] : [[row, column, time]])),
  );
  return byLayers(visits, moves, () => []);
}

export function storyOfClaim(board: Board, { shortcut, route, visits = [], mistake }: Claim, trueRoute: string): Story {
  const own = route === null ? [] : walk(board, route);
  if (shortcut === "no-revisit") {
    // It would follow the true route up to the move that it rules out.
    const wrongWay =
      mistake &&
      (isOwn(mistake) ? own.slice(0, mistake.number + 1) : walk(board, trueRoute.slice(0, mistake.number - 1)));
    return byDepth(visits, wrongWay ?? own, mistake?.number);
  }
  // The other tail rule's visits are its route. A flood has one only when it arrives, or once that has gone wrong.
  const from = shortcut === "other-tail" ? 0 : mistake && isOwn(mistake) ? mistake.number : own.length - 1;
  return byLayers(
    visits,
    mistake?.number ?? 0,
    (move) => (move >= from ? own.slice(0, move + 1) : []),
    mistake?.number,
  );
}
