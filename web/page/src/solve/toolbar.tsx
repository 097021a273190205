import type { JSX } from "preact";

import { isInField, usePageEvent } from "../controls/events.js";
import { Whole } from "../controls/fields.js";
import { IconButton } from "../controls/icon.js";
import type { Workspace } from "../workspace.js";
import type { Brush, Tool } from "./edits.js";

const TOOLS: [Tool, name: string, hint: string][] = [
  ["wall", "Wall", "Drag to draw walls, or from a wall to take them away."],
  ["snake", "Snake", "Press where the head goes, and drag out the body."],
  ["apple", "Apple", "Press to add or remove an apple, or drag one."],
  ["target", "Target", "Press to add or remove a target, or drag one."],
  ["timed", "Timed", "Drag over cells that become free only on that move."],
  ["hazard", "Hazard", "Drag over cells that cost health. A negative cost heals."],
  ["erase", "Erase", "Drag over anything. The snake is cut where you touch it."],
];
const AMOUNTS = {
  timed: { label: "Free on move", min: 2, max: 1_000_000 },
  hazard: { label: "Cost", min: -9999, max: 9999 },
};

interface Props {
  workspace: Workspace;
  brush: Brush;
  onBrush: (brush: Brush) => void;
}

/** The buttons for the drawing tools, and undo and redo with their keys. */
export function Toolbar({ workspace: { undo, redo }, brush, onBrush }: Props): JSX.Element {
  const { tool } = brush;
  usePageEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (isInField(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "z" && !event.shiftKey ? undo : redo)?.();
  });
  return (
    <div class="toolbar">
      <div class="segments" role="group" aria-label="Tool">
        {TOOLS.map(([own, name]) => (
          <button key={own} aria-pressed={own === tool} onClick={() => onBrush({ ...brush, tool: own })}>
            <i class={`swatch ${own}`} />
            {name}
          </button>
        ))}
      </div>
      <IconButton icon="undo" label="Undo" onClick={undo} />
      <IconButton icon="redo" label="Redo" onClick={redo} />
      <div class="guide">
        {(tool === "timed" || tool === "hazard") && (
          <Whole {...AMOUNTS[tool]} value={brush[tool]} onChange={(to) => to && onBrush({ ...brush, [tool]: to })} />
        )}
        <p class="hint">
          <span class="for-pointer">{TOOLS.find(([own]) => own === tool)?.[2]}</span>
          <span class="for-touch"> To drag, hold first.</span>
          <span class="for-keys">Arrows move, Space presses, and Shift with an arrow drags.</span>
        </p>
      </div>
    </div>
  );
}
