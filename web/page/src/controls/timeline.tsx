// Plays a series of steps, such as a route's moves. `useTimeline` keeps the time, and `Transport` has the controls.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { useFrames } from "./events.js";
import { IconButton } from "./icon.js";

/** A short timeline plays at this many steps a second, and a long one takes this many seconds. */
const SLOWEST = 2.5;
const LONGEST_SECONDS = 25;
/** Before it starts again, a timeline that repeats rests at its end. */
const REST_SECONDS = 1.6;

export interface Timeline {
  length: number;
  /** The steps that are done, and how much of the next. */
  step: number;
  fraction: number;
  isPlaying: boolean;
  /** Goes to a step, and pauses. */
  seek: (step: number) => void;
  toggle: () => void;
}

interface Settings {
  /** The timeline starts afresh when this changes. */
  subject: unknown;
  length: number;
  /** Whether it starts by itself, and repeats until it is touched. */
  repeats?: boolean;
  /** A step at which playing pauses. */
  halt?: number;
}

export function useTimeline({ subject, length, repeats = false, halt }: Settings): Timeline {
  const fresh = { subject, time: 0, isPlaying: repeats, repeats };
  const [kept, setState] = useState(fresh);
  const state = kept.subject === subject ? kept : fresh;
  const isPlaying = state.isPlaying && length > 0;
  const speed = Math.max(SLOWEST, length / LONGEST_SECONDS);

  // A frame can come between a press and the next render, so it starts from the latest state.
  useFrames(isPlaying, (seconds) =>
    setState((latest) => {
      const old = latest.subject === subject ? latest : fresh;
      if (!old.isPlaying) return old;
      const time = old.time + speed * seconds;
      if (old.repeats) return { ...old, time: time > length + speed * REST_SECONDS ? 0 : time };
      const end = halt !== undefined && old.time < halt ? halt : length;
      return { ...old, time: Math.min(time, end), isPlaying: time < end };
    }),
  );

  const time = Math.min(state.time, length);
  const step = Math.floor(time);
  const seek = (to: number): void => setState({ subject, time: to, isPlaying: false, repeats: false });
  const play = (): void => setState({ subject, time: step < length ? step : 0, isPlaying: true, repeats: false });
  const fraction = matchMedia("(prefers-reduced-motion)").matches ? 0 : time - step;
  return { length, step, fraction, isPlaying, seek, toggle: isPlaying ? () => seek(Math.round(time)) : play };
}

export function Transport({ timeline, unit }: { timeline: Timeline; unit: "Move" | "Step" }): JSX.Element {
  const { length, step, isPlaying, seek, toggle } = timeline;
  const goTo = (to: number): (() => void) | undefined => (length > 0 ? () => seek(to) : undefined);
  return (
    <div class="transport">
      <IconButton icon="start" label="Go to the start" onClick={goTo(0)} />
      <IconButton icon="back" label="Step back" onClick={goTo(Math.max(step - 1, 0))} />
      <IconButton
        class="primary"
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        onClick={length > 0 ? toggle : undefined}
      />
      <IconButton icon="on" label="Step forward" onClick={goTo(Math.min(step + 1, length))} />
      <input
        type="range"
        aria-label={unit}
        max={length}
        value={step}
        disabled={length === 0}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="counter">
        {unit} {step} of {length}
      </span>
    </div>
  );
}
