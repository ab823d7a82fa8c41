import { library } from "../libraries.js";

const MOST_SUGGESTIONS = 3;

/** The candidates that a mistyped word may have meant, nearest first. */
export function nearMatches(word: string, candidates: Iterable<string>): string[] {
  const { distance } = library("fastest-levenshtein");
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  const limit = Math.max(2, Math.floor(word.length / 4));
  const score = (candidate: string): number => {
    const edits = distance(plain(word), plain(candidate));
    return word.length > 3 && plain(candidate).includes(plain(word)) ? Math.min(edits, limit) : edits;
  };
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, edits: score(candidate) }))
    .filter(({ edits }) => edits <= limit)
    .sort((a, b) => a.edits - b.edits || a.candidate.length - b.candidate.length)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ candidate }) => candidate);
}

export function didYouMean(word: string, candidates: Iterable<string>): string {
  const [nearest] = nearMatches(word, candidates);
  return nearest === undefined ? "" : `; did you mean "${nearest}"?`;
}
