import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { IconButton } from "./icon.js";

const KEY = "snakepath-theme";

/** A browser may refuse storage, and the theme then lasts for as long as the page. */
function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** Switches between the light and the dark theme. Until it is first pressed, the theme is the system's. */
export function ThemeButton(): JSX.Element {
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem(KEY)) ?? "");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen;
  }, [chosen]);
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = isDark ? "light" : "dark";
  const change = (): void => {
    setChosen(other);
    withStorage((storage) => storage.setItem(KEY, other));
  };
  return <IconButton icon="theme" label={`Use the ${other} theme`} onClick={change} />;
}
