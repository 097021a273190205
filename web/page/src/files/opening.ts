// What comes of the texts and files that the user gives at one time.

import type { Board, Rules } from "#snakepath/types";

import { type Link, readLink } from "../link.js";
import { messageOf } from "../words.js";
import { describeFault, type Fault, readBoards } from "./reading.js";

/** Text is read on the page's own thread, which more than this would hold up. */
const MOST_BYTES = 2 << 20;
const TOO_LARGE = "this is more than 2 MiB, which is too much for this page; the command takes any size";
/** Of the boards that are given at one time, this many can be picked. */
const MOST_LISTED = 200;
/** A link to this page, with the part from `#` on. */
const LINK = /^\s*[^\s#{]*(#(?:\w+=[^\s&]*&)*(?:board|view)=\S*)\s*$/;

/** Text, with its file's name if it has one; or why a file could not be read. */
export type Source = { name?: string } & ({ text: string } | Fault);

export interface Opening {
  boards: Board[];
  /** If the text is the page's own link. */
  link?: Link;
  warnings: string[];
  /** What is not opened, each with its name in the message. */
  skipped: (Fault & { message: string })[];
}

/** A file's text. Unlike `File.text`, this heeds a byte-order mark, and so can read UTF-16. */
export function sourceOf(file: File): Promise<Source> {
  const { name } = file;
  if (file.size > MOST_BYTES) return Promise.resolve({ name, reason: TOO_LARGE });
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, text: reader.result as string });
    reader.onerror = () => resolve({ name, reason: "the file could not be read" });
    reader.readAsText(file);
  });
}

/** Whether text is fit to be shown for correcting. */
export function isEditable(text: string): boolean {
  return text.length <= MOST_BYTES && !text.includes("\0") && !text.includes("\ufffd");
}

export function opening(sources: Source[], rules: Rules): Opening {
  const all: Opening = { boards: [], warnings: [], skipped: [] };
  for (const source of sources) {
    const skip = (fault: Fault, place?: string): void => {
      const message = [source.name, place, describeFault(fault)].filter(Boolean).join(": ");
      all.skipped.push({ ...fault, message });
    };
    const hash = "text" in source && LINK.exec(source.text)?.[1];
    if ("reason" in source) skip(source);
    else if (source.text.length > MOST_BYTES) skip({ reason: TOO_LARGE });
    else if (hash) {
      try {
        all.link = readLink(hash);
        all.boards.push(...(all.link ? [all.link.board] : []));
      } catch (error) {
        skip({ reason: `this link is broken, and may have been cut short: ${messageOf(error)}` });
      }
    } else {
      readBoards(source.text, rules).forEach((entry, number, { length }) => {
        const place = length > 1 ? `board ${number + 1}` : undefined;
        if ("reason" in entry) skip(entry, place);
        else {
          const name = [source.name, place].filter(Boolean).join(", ");
          const isNew = (warning: string): boolean => !all.warnings.some((own) => own.endsWith(warning));
          all.warnings.push(...entry.warnings.filter(isNew).map((warning) => (name ? `${name}: ${warning}` : warning)));
          all.boards.push(sources.length > 1 && name ? { id: name, ...entry.board } : entry.board);
        }
      });
    }
  }
  const left = all.boards.splice(MOST_LISTED).length;
  if (left > 0) all.warnings.push(`Only the first ${MOST_LISTED} boards are listed`);
  return all;
}
