// Boards come in by the dialog, or by a paste or a drop anywhere on the page.

import type { Board } from "#snakepath/types";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Dialog } from "../controls/dialog.js";
import { isInField, usePageEvent } from "../controls/events.js";
import { isReadError, messageOf } from "../words.js";
import { readBoards } from "./reading.js";

/** Text is read on the page's own thread, which more than this would hold up. */
const MOST_BYTES = 2 << 20;
const TOO_LARGE = "This is more than 2 MiB, which is too much for this page. The command takes any size.";

interface Draft {
  text: string;
  error?: unknown;
}

/** A file's text. Unlike `File.text`, this heeds a byte-order mark, and so can read UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read`));
    reader.readAsText(file);
  });
}

/** Selects the character that an error points at. */
function pointAt(field: HTMLTextAreaElement, line: number, column: number): void {
  const lines = field.value.split("\n");
  const before = [
    ...lines.slice(0, line - 1),
    Array.from(lines[line - 1] ?? "")
      .slice(0, column - 1)
      .join(""),
  ];
  const offset = before.join("\n").length;
  field.focus();
  field.setSelectionRange(offset, offset + 1);
}

export function OpenButton({ onOpen }: { onOpen: (boards: [Board, ...Board[]]) => void }): JSX.Element {
  const [draft, setDraft] = useState<Draft>();
  const field = useRef<HTMLTextAreaElement>(null);

  const open = (text: string): void => {
    try {
      if (text.length > MOST_BYTES) throw new Error(TOO_LARGE);
      onOpen(readBoards(text));
      setDraft(undefined);
    } catch (error) {
      setDraft({ text: text.length > MOST_BYTES ? "" : text, error });
    }
  };
  const openFile = (file: File): void => {
    const text = file.size > MOST_BYTES ? Promise.reject(new Error(TOO_LARGE)) : textOf(file);
    text.then(open, (error: unknown) => setDraft({ text: "", error }));
  };
  const receive = (event: Event, data: DataTransfer | null): void => {
    const file = data?.files[0];
    if (!data || (!file && isInField(event))) return;
    event.preventDefault();
    if (file) openFile(file);
    else open(data.getData("text/plain"));
  };
  usePageEvent("paste", (event) => receive(event, event.clipboardData));
  usePageEvent("dragover", (event) => event.preventDefault());
  usePageEvent("drop", (event) => receive(event, event.dataTransfer));

  const error = draft?.error;
  useEffect(() => {
    if (field.current && isReadError(error)) pointAt(field.current, error.line, error.column);
  }, [error]);

  return (
    <>
      <button onClick={() => setDraft({ text: "" })}>Open</button>
      {draft && (
        <Dialog title="Open a board" onClose={() => setDraft(undefined)}>
          <p>
            Codeforces 225D, POJ 1324, Kattis “snake”, JSON or a Battlesnake request. To type one: <code>.</code> free,{" "}
            <code>#</code> wall, <code>@</code> apple, <code>1</code> head, <code>2</code> to <code>9</code> body.
          </p>
          <textarea
            ref={field}
            aria-label="The board's text"
            aria-invalid={error !== undefined}
            placeholder={"..123\n..#@#"}
            rows={10}
            wrap="off"
            spellcheck={false}
            value={draft.text}
            onInput={(event) => setDraft({ ...draft, text: event.currentTarget.value })}
          />
          {error !== undefined && (
            <pre class="error" role="alert">
              {messageOf(error)}
            </pre>
          )}
          <div class="row">
            <button class="primary" onClick={() => open(draft.text)}>
              Open this text
            </button>
            <label>
              or a file:{" "}
              <input
                type="file"
                onChange={({ currentTarget: { files } }) => {
                  if (files?.[0]) openFile(files[0]);
                }}
              />
            </label>
          </div>
        </Dialog>
      )}
    </>
  );
}
