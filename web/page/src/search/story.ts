// Turns the cells that a search has visited into a story: the scenes that the Shortcuts view steps through.

import type { Cell, Claim, Distances, Entry } from "#snakepath/types";

import { keyOf } from "../board/geometry.js";

export interface Scene {
  /** The cells that have been visited, each with the move on which the search takes the head to be there. */
  visited: Entry[];
  /** Those that are new in this scene, or for a depth-first search the path that it is on. */
  current: Entry[];
  /** A depth-first search's path in order, with each cell as often as it is on it. */
  path?: Cell[];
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

export function cellOf([row, column]: Entry): Cell {
  return [row, column];
}

function latest(visits: Entry[]): Entry[] {
  return [...new Map(visits.map((visit) => [keyOf(visit), visit])).values()];
}

/** A breadth-first search, with a scene for each move. The real snake beside it stops at the move `wrongAt`. */
function byLayers(visits: Entry[], atLeast: number, wrongAt?: number): Story {
  const scene = (move: number): Scene => {
    const visited = latest(visits.filter(([, , time]) => time <= move));
    return { visited, current: visited.filter(([, , time]) => time === move), move: Math.min(move, wrongAt ?? move) };
  };
  return { length: visits.reduce((most, [, , time]) => Math.max(most, time), atLeast), isByMove: true, wrongAt, scene };
}

/** A depth-first search, with a scene for each visit, and if it goes wrong, one more for that. */
function byDepth(visits: Entry[], wrongMove?: number): Story {
  const wrongAt = wrongMove === undefined ? undefined : visits.length;
  const scene = (number: number): Scene => {
    const [soFar, path] = [visits.slice(0, number + 1), [] as Entry[]];
    for (const visit of soFar) path.splice(visit[2], Infinity, visit);
    const move =
      wrongMove === undefined ? path.length - 1 : number === wrongAt ? wrongMove : Math.min(path.length, wrongMove) - 1;
    return { visited: latest(soFar), current: latest(path), move, path: path.map(cellOf) };
  };
  return { length: wrongAt ?? Math.max(visits.length - 1, 0), isByMove: false, wrongAt, scene };
}

export function storyOfFlood(flood: Distances, moves: number): Story {
  const visits = flood.flatMap((times, row) =>
    times.flatMap((time, column): Entry[] => (time === null ? [] : [[row, column, time]])),
  );
  return byLayers(visits, moves);
}

export function storyOfClaim({ shortcut, visits = [], mistake }: Claim): Story {
  return shortcut === "no-revisit"
    ? byDepth(visits, mistake?.number)
    : byLayers(visits, mistake?.number ?? 0, mistake?.number);
}
