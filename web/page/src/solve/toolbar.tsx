import type { JSX } from "preact";

import { isInField, usePageEvent } from "../controls/events.js";
import { IconButton } from "../controls/icon.js";
import type { Workspace } from "../workspace.js";
import type { Tool } from "./edits.js";

const TOOLS: [Tool, name: string, hint: string][] = [
  ["wall", "Wall", "Drag to draw walls, or from a wall to take them away."],
  ["snake", "Snake", "Press where the head goes, and drag out the body."],
  ["apple", "Apple", "Press to add or remove an apple, or drag one."],
  ["target", "Target", "Press to add or remove a target, or drag one."],
  ["erase", "Erase", "Drag over anything but the snake."],
];

interface Props {
  workspace: Workspace;
  tool: Tool;
  onTool: (tool: Tool) => void;
}

/** The buttons for the drawing tools, and undo and redo with their keys. */
export function Toolbar({ workspace: { undo, redo }, tool, onTool }: Props): JSX.Element {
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
          <button key={own} aria-pressed={own === tool} onClick={() => onTool(own)}>
            <i class={`swatch ${own}`} />
            {name}
          </button>
        ))}
      </div>
      <IconButton icon="undo" label="Undo" onClick={undo} />
      <IconButton icon="redo" label="Redo" onClick={redo} />
      <p class="hint">
        <span class="for-pointer">{TOOLS.find(([own]) => own === tool)?.[2]}</span>
        <span class="for-keys">Arrows move, Space presses, and Shift with an arrow drags.</span>
      </p>
    </div>
  );
}
