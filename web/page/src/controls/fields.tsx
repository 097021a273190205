// Labelled fields.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Check({ label, value, onChange }: Field<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Choice<T extends string>(props: Field<T> & { names: Record<T, string> }): JSX.Element {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as T)}>
        {Object.entries<string>(props.names).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Range {
  min: number;
  max: number;
  /** What an empty field means. */
  placeholder?: string;
}

/** A field for a whole number. When the typing is done it reports that, within its range, and shows `value` again. */
export function Whole({ label, value, onChange, ...range }: Field<number | undefined> & Range): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const finish = (text: string): void => {
    setTyped(undefined);
    onChange(text === "" ? undefined : Math.min(Math.max(Math.round(Number(text)), range.min), range.max));
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        {...range}
        data-typing={typed}
        value={typed ?? value ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
        onChange={(event) => finish(event.currentTarget.value)}
      />
    </label>
  );
}
