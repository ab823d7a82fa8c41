// Which new line stands beside which old one, and which words differ between the two.

/** @typedef {[start: number, end: number, className: string]} Range */

/** Above this many comparisons, a cheaper answer will do. */
const MOST_COMPARISONS = 40_000;

/** @param {string} line @returns {string[]} */
function wordsOf(line) {
  return line.match(/\w+|\s+|[^\w\s]/gu) ?? [];
}

/**
 * The pairs of indices, in order on both sides, with the greatest total score.
 * @param {number} rows @param {number} columns @param {(row: number, column: number) => number} score
 * @returns {[number, number][]}
 */
function bestPairs(rows, columns, score) {
  const table = new Float64Array((rows + 1) * (columns + 1));
  /** @param {number} row @param {number} column */
  const best = (row, column) => table[row * (columns + 1) + column] ?? 0;
  for (let row = rows - 1; row >= 0; row--) {
    for (let column = columns - 1; column >= 0; column--) {
      const paired = score(row, column) + best(row + 1, column + 1);
      table[row * (columns + 1) + column] = Math.max(paired, best(row + 1, column), best(row, column + 1));
    }
  }
  /** @type {[number, number][]} */
  const pairs = [];
  for (let row = 0, column = 0; row < rows && column < columns; ) {
    const gain = score(row, column);
    if (gain > 0 && best(row, column) === gain + best(row + 1, column + 1)) pairs.push([row++, column++]);
    else if (best(row, column) === best(row + 1, column)) row++;
    else column++;
  }
  return pairs;
}

/** @param {string[]} removed @param {string[]} added @returns {[number, number][]} */
export function pairLines(removed, added) {
  if (removed.length === added.length || removed.length * added.length > MOST_COMPARISONS) {
    return removed.slice(0, added.length).map((_, index) => [index, index]);
  }
  // Parts of names count, since cudaFree and hipFree share no whole word.
  /** @param {string} line */
  const partsOf = (line) => new Set(line.match(/[A-Z]?[a-z]+|[A-Z]+|\S/g));
  const [olds, news] = [removed.map(partsOf), added.map(partsOf)];
  return bestPairs(olds.length, news.length, (row, column) => {
    const [old = new Set(), fresh = new Set()] = [olds[row], news[column]];
    const shared = [...old].filter((part) => fresh.has(part)).length;
    return shared / (old.size + fresh.size - shared || 1);
  });
}

/** @param {string} before @param {string} after @returns {[Range[], Range[]]} */
export function changedWords(before, after) {
  const [olds, news] = [wordsOf(before), wordsOf(after)];
  if (olds.length * news.length > MOST_COMPARISONS) return [[], []];
  const pairs = bestPairs(olds.length, news.length, (row, column) => Number(olds[row] === news[column]));
  return [
    rangesOutside(olds, new Set(pairs.map(([row]) => row))),
    rangesOutside(news, new Set(pairs.map(([, column]) => column))),
  ];
}

/** @param {string[]} words @param {Set<number>} kept */
function rangesOutside(words, kept) {
  /** @type {Range[]} */
  const ranges = [];
  let start = 0;
  for (const [index, { length }] of words.entries()) {
    const last = ranges.at(-1);
    if (!kept.has(index)) {
      if (last?.[1] === start) last[1] += length;
      else ranges.push([start, start + length, "changed"]);
    }
    start += length;
  }
  return ranges;
}
