import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** Text that can be selected, and a button that copies it. `noun` says what it is. */
export function Copy({ noun, text }: { noun: string; text: string }): JSX.Element {
  const [tried, setTried] = useState<{ text: string; message: string }>();
  // The clipboard is missing on a page that is served without TLS.
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setTried({ text, message: `The ${noun} is copied.` });
    } catch {
      setTried({ text, message: `The browser would not copy the ${noun}. Select it, and copy it yourself.` });
    }
  };
  return (
    <div class="row">
      <input readOnly aria-label={`The ${noun}`} value={text} onFocus={(event) => event.currentTarget.select()} />
      <button onClick={() => void copy()}>Copy {noun}</button>
      <span class="hint" role="status">
        {tried?.text === text && tried.message}
      </span>
    </div>
  );
}
