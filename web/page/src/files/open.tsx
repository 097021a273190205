// Boards come in by the dialog, or by a paste or a drop anywhere on the page.

import type { Rules } from "#snakepath/types";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Dialog } from "../controls/dialog.js";
import { usePageEvent } from "../controls/events.js";
import { Check, Choice } from "../controls/fields.js";
import { count } from "../words.js";
import { isEditable, type Opening, opening, type Source, sourceOf } from "./opening.js";

const FORMATS = { any: "Detect it", grid: "Codeforces 225D", holedox: "POJ 1324", kattis: "Kattis “snake”" };
const MOST_SKIPPED_SHOWN = 50;

/** The dialog's text, which is kept while that is closed. A paste or a file never replaces what was typed. */
interface Draft {
  text: string;
  isTyped: boolean;
}

/** An opening that skipped something, and whether the draft is its text. */
interface Failed {
  result: Opening;
  isOfDraft: boolean;
}

/** Selects the character that an error points at. */
function pointAt(field: HTMLTextAreaElement, line: number, column: number): void {
  const lines = field.value.split("\n");
  const start = Array.from(lines[line - 1] ?? "").slice(0, column - 1);
  const offset = [...lines.slice(0, line - 1), start.join("")].join("\n").length;
  field.focus();
  field.setSelectionRange(offset, offset + 1);
}

function Skipped({ result: { boards, skipped }, isOfDraft }: Failed): JSX.Element {
  const more = skipped.length - MOST_SKIPPED_SHOWN;
  return (
    <div class="error" role="alert">
      {boards.length > 0 && <p>{`Opened ${count(boards.length, "board")}, and skipped ${skipped.length}:`}</p>}
      {boards.length === 0 && !isOfDraft && <p>What you pasted or chose did not open:</p>}
      <ul>
        {skipped.slice(0, MOST_SKIPPED_SHOWN).map(({ message }, place) => (
          <li key={place}>{message}</li>
        ))}
        {more > 0 && <li>and {more} more</li>}
      </ul>
    </div>
  );
}

export function OpenButton({ onOpen }: { onOpen: (result: Opening) => void }): JSX.Element {
  const [isShown, setIsShown] = useState(false);
  const [draft, setDraft] = useState<Draft>({ text: "", isTyped: false });
  const [format, setFormat] = useState<keyof typeof FORMATS>("any");
  const [wrap, setWrap] = useState(false);
  const [failed, setFailed] = useState<Failed>();
  const field = useRef<HTMLTextAreaElement>(null);

  const open = (sources: Source[]): void => {
    // The settings count only while they can be seen.
    const rules: Rules = isShown ? { ...(wrap && { wrap }), ...(format !== "any" && { format }) } : {};
    const [result, [first]] = [opening(sources, rules), sources];
    const text = sources.length === 1 && first && "text" in first && isEditable(first.text) ? first.text : undefined;
    const hasFailed = result.skipped.length > 0;
    const isOfDraft = text !== undefined && (text === draft.text || !draft.isTyped);
    if (isOfDraft) setDraft(hasFailed ? { ...draft, text } : { text: "", isTyped: false });
    setFailed(hasFailed ? { result, isOfDraft } : undefined);
    setIsShown(hasFailed);
    onOpen(result);
  };
  const openFiles = (files: FileList): void => void Promise.all(Array.from(files, sourceOf)).then(open);
  const receive = (event: Event, data: DataTransfer | null): void => {
    const [text, target] = [data?.getData("text/plain") ?? "", event.target instanceof Element ? event.target : null];
    const isForField = target?.closest(/^[\s\d-]*$/.test(text) ? "input, textarea" : "textarea");
    if (!data || (data.files.length === 0 && isForField)) return;
    event.preventDefault();
    if (data.files.length > 0) openFiles(data.files);
    else open([{ text }]);
  };
  usePageEvent("paste", (event) => receive(event, event.clipboardData));
  usePageEvent("dragover", (event) => event.preventDefault());
  usePageEvent("drop", (event) => receive(event, event.dataTransfer));

  useEffect(() => {
    const { line, column = 1 } = (failed?.isOfDraft && failed.result.skipped[0]) || {};
    if (field.current && line) pointAt(field.current, line, column);
  }, [failed]);

  return (
    <>
      <button onClick={() => setIsShown(true)}>Open</button>
      {isShown && (
        <Dialog title="Open a board" onClose={() => setIsShown(false)}>
          <p>
            Codeforces 225D, POJ 1324, Kattis “snake”, JSON, a Battlesnake request, or a link to this page. To type one:{" "}
            <code>.</code> free, <code>#</code> wall, <code>@</code> apple, <code>1</code> head, <code>2</code> to{" "}
            <code>9</code> body.
          </p>
          <textarea
            ref={field}
            aria-label="The board's text"
            aria-invalid={failed?.isOfDraft ?? false}
            placeholder={"..123\n..#@#"}
            rows={8}
            wrap="off"
            spellcheck={false}
            value={draft.text}
            onInput={({ currentTarget: { value } }) => setDraft({ text: value, isTyped: value !== "" })}
          />
          {failed && <Skipped {...failed} />}
          <div class="fields">
            <Choice label="Format" names={FORMATS} value={format} onChange={setFormat} />
            <Check label="Edges wrap" value={wrap} onChange={setWrap} />
          </div>
          <div class="row">
            <button class="primary" onClick={() => open([{ text: draft.text }])}>
              Open this text
            </button>
            <label>
              or files:{" "}
              <input type="file" multiple onChange={({ currentTarget: { files } }) => files?.[0] && openFiles(files)} />
            </label>
          </div>
        </Dialog>
      )}
    </>
  );
}
