// Turns input on a board, by mouse, finger or keyboard, into a stroke: the cells that a press or a drag passes.
// A finger that moves at once scrolls the page. It draws by a tap, or by a drag after it has been held still.

import type { Cell } from "#snakepath/types";
import type { SVGAttributes } from "preact";
import { useRef, useState } from "preact/hooks";

import { isSame } from "./geometry.js";

/** Is told of a stroke as it grows, and once more when it is finished. Each cell is beside the one before. */
export type OnStroke = (cells: readonly Cell[], isFinished: boolean) => void;

const HOLD_MS = 300;
/** A finger that has moved less than this many pixels is still. */
const SLACK = 10;

const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
};

/** The stroke, continued as far as `to`. A quick pointer skips cells, which are filled in. */
function extended(cells: readonly Cell[], to: Cell): Cell[] {
  const longer = [...cells];
  for (let last = longer.at(-1) ?? to; !isSame(last, to); longer.push(last)) {
    const [down, right] = [to[0] - last[0], to[1] - last[1]];
    last =
      Math.abs(down) > Math.abs(right) ? [last[0] + Math.sign(down), last[1]] : [last[0], last[1] + Math.sign(right)];
  }
  return longer;
}

interface Pointing {
  /** The cell that the keyboard is on. */
  cursor: Cell;
  listeners: SVGAttributes<SVGSVGElement>;
}

export function usePointing(rows: number, columns: number, onStroke: OnStroke | undefined): Pointing {
  const [wanted, setCursor] = useState<Cell>([0, 0]);
  const stroke = useRef<Cell[] | undefined>(undefined);
  /** A finger that is down, and has yet to draw or to scroll. */
  const touch = useRef<{ cell: Cell; x: number; y: number; timer: ReturnType<typeof setTimeout> } | undefined>(
    undefined,
  );
  const within = ([row, column]: Cell): Cell => [
    Math.min(Math.max(row, 0), rows - 1),
    Math.min(Math.max(column, 0), columns - 1),
  ];
  const cursor = within(wanted);
  if (!onStroke) return { cursor, listeners: {} };

  const reach = (from: Cell, to: Cell): void => {
    const before = stroke.current;
    stroke.current = extended(before ?? [from], to);
    setCursor(to);
    if (stroke.current.length !== before?.length) onStroke(stroke.current, false);
  };
  const forgetTouch = (): void => {
    clearTimeout(touch.current?.timer);
    touch.current = undefined;
  };
  const finish = (): void => {
    forgetTouch();
    if (stroke.current) onStroke(stroke.current, true);
    stroke.current = undefined;
  };
  const press = (cell: Cell): void => {
    forgetTouch();
    reach(cell, cell);
  };
  const cellAt = (svg: SVGSVGElement, { clientX, clientY }: PointerEvent): Cell => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return [Math.floor(y), Math.floor(x)];
  };

  const keepForStroke = (event: Event): void => {
    if (stroke.current && event.cancelable) event.preventDefault();
  };

  const listeners: Pointing["listeners"] = {
    onPointerDown(event) {
      const cell = cellAt(event.currentTarget, event);
      if (event.button !== 0 || !event.isPrimary || !isSame(cell, within(cell))) return;
      finish();
      event.currentTarget.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") press(cell);
      else touch.current = { cell, x: event.clientX, y: event.clientY, timer: setTimeout(() => press(cell), HOLD_MS) };
    },
    onPointerMove(event) {
      if (touch.current) {
        if (Math.hypot(event.clientX - touch.current.x, event.clientY - touch.current.y) > SLACK) forgetTouch();
      } else if (stroke.current && event.currentTarget.hasPointerCapture(event.pointerId))
        reach(cursor, within(cellAt(event.currentTarget, event)));
    },
    onPointerUp() {
      if (touch.current) press(touch.current.cell);
      finish();
    },
    // While a finger draws, the page neither scrolls nor opens a menu.
    onTouchMove: keepForStroke,
    onContextMenu: keepForStroke,
    onPointerCancel: finish,
    onKeyDown(event) {
      const step = ARROWS[event.key];
      if (!step && event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      const to = step ? within([cursor[0] + step[0], cursor[1] + step[1]]) : cursor;
      if (step && !event.shiftKey) setCursor(to);
      else reach(cursor, to);
      if (!step || !event.shiftKey) finish();
    },
    onKeyUp(event) {
      if (event.key === "Shift") finish();
    },
    onBlur: finish,
  };
  return { cursor, listeners };
}
