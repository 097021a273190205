// The built page on a plain file server, and a browser to open it in.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

import { type Browser, chromium, firefox } from "playwright-core";

const PAGE = "web/dist/page";
/** The module has no type here, as on many servers. */
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
/** Each browser's names on the PATH. The variable CHROMIUM or FIREFOX may give its file. */
const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
  firefox: ["firefox", "firefox-esr"],
};

export type Engine = keyof typeof PROGRAMS;

export function findBrowser(engine: Engine): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = PROGRAMS[engine].flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env[engine.toUpperCase()] ?? onPath.find((file) => existsSync(file));
}

function launch(engine: Engine): Promise<Browser> {
  const executablePath = findBrowser(engine);
  // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.65 sends a command that Firefox 153 lacks.
  if (engine === "firefox") return firefox.launch({ executablePath, channel: "moz-firefox" });
  return chromium.launch({ executablePath, args: QUIET });
}

export interface Site {
  /** It is in a folder, as a page on a shared server would be. */
  url: string;
  browser: Browser;
  /** The files that have been asked for. */
  served: Set<string>;
  close: () => Promise<void>;
}

export async function openSite(engine: Engine = "chromium", folder = PAGE): Promise<Site> {
  const [browser, served] = [await launch(engine), new Set<string>()];
  const server = createServer(({ url = "" }, response) => {
    const name = /^\/snake\/([\w.]*)$/.exec(url)?.[1] ?? "missing";
    const file = path.join(folder, name || "index.html");
    served.add(path.basename(file));
    readFile(file).then(
      (bytes) => response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream").end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = async (): Promise<void> => {
    await browser.close();
    server.close();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/snake/`, browser, served, close };
}
