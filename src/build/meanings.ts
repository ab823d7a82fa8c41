// Words of a build that are no flags of nvcc's table, and still change what the program does.

import type { Draft } from "../text/draft.js";
import type { Span } from "../text/edits.js";
import { replace } from "../text/edits.js";
import { buildFlag } from "./rules.js";

const PER_THREAD = /(?<=^|-D|[";])CUDA(?=_API_PER_THREAD_DEFAULT_STREAM\b)/;
const PAST_THE_CACHE = /(?:-dlcm|--def-load-cache|-flcm|--force-load-cache)=c[gv]\b/;

/** For a word that reaches a compiler. */
export function keepMeaning(draft: Draft, text: string, { start, end }: Span): void {
  const word = text.slice(start, end);
  const macro = PER_THREAD.exec(word);
  if (macro)
    draft.edit(buildFlag, replace({ start: start + macro.index, end: start + macro.index + macro[0].length }, "HIP"));
  const caching = PAST_THE_CACHE.exec(word);
  if (!caching) return;
  draft.report(buildFlag, { start, end }, `${caching[0]} is dropped, so loads may see old values in the first cache`, {
    severity: "warning",
    advice: "Where a kernel reads what other blocks write, make the pointer volatile, or load with __ldcg.",
  });
}
