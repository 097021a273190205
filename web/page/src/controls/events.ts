// Hooks for the events of the whole page, and for the frames of an animation.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Listens to the whole page, with the latest `listener`. */
export function usePageEvent<Name extends keyof DocumentEventMap>(
  name: Name,
  listener: (event: DocumentEventMap[Name]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: DocumentEventMap[Name]): void => latest.current(event);
    document.addEventListener(name, listen);
    return () => document.removeEventListener(name, listen);
  }, [name]);
}

/** Whether an event belongs to a field with unfinished typing, or to a dialog, and so is not for the board. */
export function isInField({ target }: Event): boolean {
  return target instanceof Element && target.closest("[data-typing], dialog") !== null;
}

/** A frame that comes later than this, as in a hidden tab, counts as this. */
const LONGEST_FRAME_SECONDS = 0.1;

/** Calls the latest `onFrame` for each frame of the screen while `isRunning`, with the seconds since the last. */
export function useFrames(isRunning: boolean, onFrame: (seconds: number) => void): void {
  const latest = useRef(onFrame);
  latest.current = onFrame;
  useEffect(() => {
    if (!isRunning) return;
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now) {
      latest.current(Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS));
      [last, request] = [now, requestAnimationFrame(frame)];
    });
    return () => cancelAnimationFrame(request);
  }, [isRunning]);
}
