// All that the package exports. The page imports only the parts that it needs.

export * from "./arrays.js";
export * from "./boards.js";
export { solve } from "./lists.js";
export * from "./player.js";
export * from "./position.js";
export { certify, check, distances, escape, explain, firstMoves, moves, verify } from "./solving.js";
export type * from "./types.js";
export * from "./writing.js";
