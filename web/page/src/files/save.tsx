// The Save button and its dialog, which downloads the board as text, JSON or SVG, or copies a link to it.

import type { Explanation } from "#snakepath/types";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Copy } from "../controls/copy.js";
import { Dialog } from "../controls/dialog.js";
import { writeLink } from "../link.js";
import { useRunner } from "../workers/runner.js";
import type { Workspace } from "../workspace.js";

/** How long a download may take to start. */
const DOWNLOAD_MS = 60_000;
const TOO_RICH = "text cannot hold all of this board and its rules, but JSON can";

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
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
  const [{ board }, runner] = [workspace, useRunner("player.js")];
  const [message, setMessage] = useState("");
  /** The file that a worker is writing, since the first load has no writer. */
  const [wanted, setWanted] = useState<"txt" | "svg">();
  // A route takes any opponents to stand still, which a picture would not say.
  const { route = null, escape } = (!board.opponents && explanation) || {};
  const cannotWrite = wanted !== undefined || board.snake.length === 0;
  const save = (extension: string, text: string): void => {
    download(`board.${extension}`, text);
    setMessage(`Saved as board.${extension}.`);
  };
  useEffect(() => {
    if (!wanted) return;
    return runner.run("write", { board, picture: wanted === "svg" ? { route, escape } : undefined }, (reply) => {
      if ("result" in reply) save(wanted, reply.result);
      else if ("error" in reply) setMessage(`Not saved: ${wanted === "txt" ? TOO_RICH : reply.error}.`);
      setWanted(undefined);
    });
  }, [runner, wanted, board, route, escape]);
  return (
    <>
      <div class="row">
        <button disabled={cannotWrite} onClick={() => setWanted("txt")}>
          Save as text
        </button>
        <button onClick={() => save("json", `${JSON.stringify(board)}\n`)}>Save as JSON</button>
        <button disabled={cannotWrite} onClick={() => setWanted("svg")}>
          Save as SVG
        </button>
      </div>
      <Copy noun="link" text={new URL(writeLink(workspace), location.href).href} />
      <p role="status">{message}</p>
    </>
  );
}
