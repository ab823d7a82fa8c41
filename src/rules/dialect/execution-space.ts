// Reads and changes where a function's declaration says that it runs.

import type { Reading } from "../../model/reading.js";
import { isMarked } from "../../model/sides.js";
import type { Source } from "../../parse/source.js";
import { templateClose } from "../../scan/lists.js";
import type { Edit } from "../../text/edits.js";
import { insert } from "../../text/edits.js";

const SPACES = ["__global__", "__host__", "__device__"];

/** The keywords that these words hold, directly or through macros, as one text. Empty where there are none. */
export function spacesIn(file: Reading, specifiers: string[]): string {
  return SPACES.filter((keyword) => isMarked(file, { specifiers }, keyword)).join(" ");
}

/** Adds words in front of a declaration, behind its template heads. */
export function addSpecifiers({ tokens }: Source, first: number, words: string): Edit {
  let start = first;
  while (tokens.word(start) === "template") start = tokens.next(Math.max(start + 1, templateClose(tokens, start + 1)));
  if (tokens.word(start) === "extern" && tokens.wordAfter(start) === '"C"') start += 2;
  return insert(tokens.start(start), `${words} `);
}

/** The words to write for a declaration's keywords. A project's macro is kept, since a host compiler may read it. */
export function spaceWordsIn(file: Reading, specifiers: string[]): string {
  return specifiers.filter((word) => spacesIn(file, [word]) !== "").join(" ");
}
