// The Save button and its dialog, which downloads the board as text, JSON or SVG, or copies a link to it.

import { toSvg, write } from "#snakepath/boards";
import type { Explanation } from "#snakepath/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../controls/dialog.js";
import { writeLink } from "../link.js";
import { messageOf } from "../words.js";
import type { Workspace } from "../workspace.js";

/** How long a download may take to start. */
const DOWNLOAD_MS = 60_000;

function download(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

interface Props {
  workspace: Workspace;
  explanation: Explanation | undefined;
}

export function SaveButton(props: Props): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button onClick={() => setIsOpen(true)}>Save</button>
      {isOpen && (
        <Dialog title="Save or share" onClose={() => setIsOpen(false)}>
          <Saving {...props} />
        </Dialog>
      )}
    </>
  );
}

function Saving({ workspace, explanation }: Props): JSX.Element {
  const { board } = workspace;
  const [message, setMessage] = useState("");
  const link = new URL(writeLink(workspace), location.href).href;
  const save = (name: string, type: string, text: () => string): void => {
    try {
      download(name, type, text());
      setMessage(`Saved as ${name}.`);
    } catch (error) {
      setMessage(`Not saved: ${messageOf(error)}. JSON holds any board.`);
    }
  };
  // The clipboard is missing on a page that is served without TLS.
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setMessage("The link is copied.");
    } catch {
      setMessage("The browser would not copy the link. Select it, and copy it yourself.");
    }
  };
  return (
    <>
      <div class="row">
        <button onClick={() => save("board.txt", "text/plain", () => write(board, "grid"))}>Save as text</button>
        <button onClick={() => save("board.json", "application/json", () => `${JSON.stringify(board)}\n`)}>
          Save as JSON
        </button>
        <button onClick={() => save("board.svg", "image/svg+xml", () => toSvg(board, explanation))}>Save as SVG</button>
      </div>
      <div class="row">
        <input
          readOnly
          aria-label="Link to this board"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button onClick={() => void copy()}>Copy link</button>
      </div>
      <p role="status">{message}</p>
    </>
  );
}
