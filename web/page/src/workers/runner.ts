// Runs jobs in workers. A search cannot be interrupted, so to stop one, its worker is ended and another is started.

import { useEffect, useMemo } from "preact/hooks";

import type { Job, Jobs, Reply } from "./jobs.js";

/** A job that is no longer wanted has this long to end by itself, which is quicker than starting a new worker. */
const GRACE_MS = 150;

let shared: WebAssembly.Module;

export function shareModule(module: WebAssembly.Module): void {
  shared = module;
}

/** Runs one job at a time in a worker. Cancel a job before running the next. */
export class Runner {
  readonly #script: string;
  #worker: Worker | undefined;
  #isBusy = false;
  #startNext: (() => void) | undefined;
  #graceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(script: string) {
    this.#script = script;
  }

  /** Starts a job, and returns a function that cancels it. `listen` hears its replies until then. */
  run<Kind extends keyof Jobs>(
    kind: Kind,
    given: Jobs[Kind]["given"],
    listen: (reply: Reply<Kind>) => void,
  ): () => void {
    let isWanted = true;
    const start = (): void => {
      if (!isWanted) return;
      const worker = (this.#worker ??= new Worker(this.#script, { type: "module" }));
      const receive = (reply: Reply<Kind>): void => {
        if (isWanted) listen(reply);
        if ("report" in reply) return;
        isWanted = false;
        this.#finish("error" in reply);
      };
      worker.onmessage = (event: MessageEvent<Reply<Kind>>) => receive(event.data);
      worker.onerror = () => receive({ error: `${this.#script} could not be run` });
      this.#isBusy = true;
      worker.postMessage({ kind, given, module: shared } satisfies Job<Kind>);
    };
    const cancel = (): void => {
      if (isWanted && this.#isBusy) this.#graceTimer ??= setTimeout(() => this.#finish(true), GRACE_MS);
      isWanted = false;
    };
    if (this.#isBusy) this.#startNext = start;
    else start();
    return cancel;
  }

  close(): void {
    this.#startNext = undefined;
    this.#finish(true);
  }

  #finish(endsWorker: boolean): void {
    if (endsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    clearTimeout(this.#graceTimer);
    const startNext = this.#startNext;
    [this.#isBusy, this.#graceTimer, this.#startNext] = [false, undefined, undefined];
    startNext?.();
  }
}

export function useRunner(script: "solver.js" | "player.js"): Runner {
  const runner = useMemo(() => new Runner(script), [script]);
  useEffect(() => () => runner.close(), [runner]);
  return runner;
}
