import type { JSX } from "preact";

const PATHS = {
  start: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  on: "M9 5l8 7-8 7",
  up: "M5 15l7-8 7 8",
  down: "M5 9l7 8 7-8",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  /** Without it, the button is disabled. */
  onClick: (() => void) | undefined;
  class?: string;
}

/** A button that shows only an icon. Its label is its tooltip, and what a screen reader says. */
export function IconButton({ icon, label, onClick, class: extra = "" }: Props): JSX.Element {
  return (
    <button class={`icon ${extra}`} aria-label={label} title={label} disabled={!onClick} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
