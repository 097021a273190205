import { initSync } from "#native";
import { render } from "preact";

import { App } from "./app.js";
import { messageOf } from "./words.js";
import { shareModule } from "./workers/runner.js";

// Loads the WebAssembly module and shows the page. This thread only reads boards and makes moves; workers search.
async function start(root: HTMLElement): Promise<void> {
  const response = await fetch("snakepath.wasm");
  if (!response.ok) throw new Error(`snakepath.wasm: ${response.status} ${response.statusText}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  initSync({ module });
  shareModule(module);
  root.replaceChildren();
  render(<App />, root);
}

const root = document.getElementById("app") ?? document.body;
start(root).catch((error: unknown) => {
  root.textContent = `The solver could not be loaded: ${messageOf(error)}`;
});
