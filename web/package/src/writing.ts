// A board as a file or a picture.

import * as native from "#native";

import { toOptions, toRoute, toText } from "./convert.js";
import type { Format, Input, Result, Rules } from "./types.js";

/** The text of a file that holds the board. It throws if the format cannot hold it; `json` holds any. */
export function write(board: Input, format: Format, rules?: Rules): string {
  if (typeof format !== "string") throw new TypeError('a format is a name, such as "json"');
  return native.write(toText(board), format, toOptions(rules));
}

/** A self-contained picture, in which the snake follows the result's route and then its escape. */
export function toSvg(board: Input, result?: Pick<Result, "route" | "escape">, rules?: Rules): string {
  const { stem = "", cycle = "" } = result?.escape ?? {};
  return native.svg(toText(board), toRoute(result?.route ?? ""), toRoute(stem), toRoute(cycle), toOptions(rules));
}
