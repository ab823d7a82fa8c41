// One file side by side, with each finding under its line.
/** @import { PageData, PageFinding, PageSource } from "../src/report/html/page-types.js" */
/** @import { Range } from "./align.js" */
/** @import { CodeLine } from "./code.js" */
/** @import { Match } from "./filter.js" */
import { changedWords, pairLines } from "./align.js";
import { codeLines, codeNodes } from "./code.js";
import { element, fragment, plural } from "./dom.js";
import { unpack } from "./sources.js";

/** @typedef {{ left?: number, right?: number, isChanged: boolean }} Row The indices of its lines. */
/** @typedef {{ view: HTMLElement, cards: HTMLDetailsElement[] }} FileView There is a card for each finding. */

const CONTEXT_LINES = 3;
const FEWEST_FOLDED = 4;
const MOST_UNFOLDED = 500;
/** A term of one letter is on every line. Further lines are still marked when they are unfolded. */
const MOST_FOUND_LINES = 200;

/** @param {CodeLine | undefined} line @param {string[]} terms @returns {Range[]} */
function foundIn(line, terms) {
  const text = terms.length > 0 ? (line?.text.toLowerCase() ?? "") : "";
  return terms.flatMap((term) => {
    /** @type {Range[]} */
    const ranges = [];
    for (let at = text.indexOf(term); at >= 0 && ranges.length < 20; at = text.indexOf(term, at + term.length))
      ranges.push([at, at + term.length, "found"]);
    return ranges;
  });
}

/** @param {PageSource} source */
function rowsOf({ before, changes }) {
  /** @type {string[]} */
  const olds = before.match(/[^\n]*\n|[^\n]+/g) ?? [];
  /** @type {string[]} */
  const news = [];
  /** @type {Row[]} */
  const rows = [];
  let left = 0;
  /** @param {string | undefined} line */
  const addRight = (line = "") => news.push(line) - 1;
  for (const { at, removed, added } of [...changes, { at: olds.length, removed: 0, added: [] }]) {
    while (left < at) rows.push({ right: addRight(olds[left]), left: left++, isChanged: false });
    let taken = 0;
    /** @param {number} old @param {number} fresh */
    const addUnpaired = (old, fresh) => {
      while (left < at + old) rows.push({ left: left++, isChanged: true });
      while (taken < fresh) rows.push({ right: addRight(added[taken++]), isChanged: true });
    };
    for (const [old, fresh] of pairLines(olds.slice(at, at + removed), added)) {
      addUnpaired(old, fresh);
      rows.push({ left: left++, right: addRight(added[taken++]), isChanged: true });
    }
    addUnpaired(removed, added.length);
  }
  return { rows, after: news.join("") };
}

/** Rules write code between backticks. */
function prose(text = "") {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? element("code", "", part) : part));
}

/** Advice that the file has shown already starts closed. @param {PageFinding[]} findings @param {PageData} data */
function cardsOf(findings, data) {
  const shown = new Set();
  return findings.map(({ severity, message, rule, advice, line }) => {
    const summary = element(
      "summary",
      "",
      element("span", `badge ${severity}`, severity),
      element("span", "", message),
      element("span", "rule", `${rule}, line ${line}`),
    );
    const card = element(
      "details",
      `finding ${severity}`,
      summary,
      element("p", "advice", ...prose(data.advice[advice])),
      // The rule's general text fits only the findings that have no advice of their own.
      ...(data.advice[advice] === data.rules[rule]?.advice
        ? [element("p", "quiet", ...prose(data.rules[rule]?.problem))]
        : []),
    );
    card.open = !shown.has(advice);
    shown.add(advice);
    return card;
  });
}

/** @param {string} className @param {HTMLElement} content */
function wideRow(className, content) {
  const cell = element("td", "", content);
  cell.colSpan = 4;
  return element("tr", className, cell);
}

/** @param {Row[]} rows @param {(row: Row) => HTMLElement[]} draw @returns {HTMLElement[]} */
function folded(rows, draw) {
  if (rows.length < FEWEST_FOLDED) return rows.flatMap(draw);
  const button = element("button", "", `Show ${plural(rows.length, "unchanged line")}`);
  const fold = wideRow("fold", button);
  button.addEventListener("click", () => {
    const rest = folded(rows.slice(MOST_UNFOLDED), draw);
    const shown = rows.slice(0, MOST_UNFOLDED).flatMap(draw);
    fold.replaceWith(...shown, ...rest);
    // The focus would be lost with the button.
    shown[0]?.setAttribute("tabindex", "-1");
    shown[0]?.focus({ preventScroll: true });
  });
  return [fold];
}

/** @param {Row[]} rows @param {(row: Row) => boolean} matters @param {(row: Row) => HTMLElement[]} draw */
function inContext(rows, matters, draw) {
  const isShown = new Uint8Array(rows.length);
  for (const [index, row] of rows.entries()) {
    if (matters(row)) isShown.fill(1, Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
  }
  const runs = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && isShown[end] === isShown[start]) end++;
    runs.push(isShown[start] ? rows.slice(start, end).flatMap(draw) : folded(rows.slice(start, end), draw));
  }
  return runs.flat();
}

/** @param {number | undefined} index @param {CodeLine | undefined} line @param {string} tone @param {Range[]} marks */
function sideCells(index, line, tone, marks) {
  if (index === undefined || !line) return [element("td", "absent"), element("td", "absent")];
  return [element("td", `line ${tone}`, String(index + 1)), element("td", `code ${tone}`, ...codeNodes(line, marks))];
}

/** @param {Match} match @param {PageData} data @returns {Promise<FileView>} */
export async function fileView({ file, findings, terms }, data) {
  const cards = cardsOf(findings, data);
  if (!file.source) {
    return {
      cards,
      view: element("div", "empty", element("p", "", "This report was made without the source text."), fragment(cards)),
    };
  }
  const source = await unpack(file.source);
  const { rows, after } = rowsOf(source);
  const [lefts, rights] = [codeLines(source.before, file.kind), codeLines(after, file.kind)];
  /** @type {Map<number | undefined, { marks: Range[], rows: HTMLElement[] }>} */
  const placed = new Map();
  for (const [index, { line, column, length, severity }] of findings.entries()) {
    // A finding about a whole file may point past its last line, or into an empty one.
    const key = line <= lefts.length ? line - 1 : -1;
    const here = placed.get(key) ?? { marks: [], rows: [] };
    here.marks.push([column - 1, column - 1 + length, `marked ${severity}`]);
    here.rows.push(wideRow("remark", /** @type {HTMLElement} */ (cards[index])));
    placed.set(key, here);
  }
  /** @param {Row} row */
  const draw = ({ left, right, isChanged }) => {
    const [old, fresh, here] = [lefts[left ?? -1], rights[right ?? -1], placed.get(left)];
    const [gone, come] = isChanged && old && fresh ? changedWords(old.text, fresh.text) : [[], []];
    const cells = [
      ...sideCells(left, old, isChanged ? "removed" : "", [...gone, ...(here?.marks ?? []), ...foundIn(old, terms)]),
      ...sideCells(right, fresh, isChanged ? "added" : "", [...come, ...foundIn(fresh, terms)]),
    ];
    return [element("tr", isChanged ? "pair" : "pair same", ...cells), ...(here?.rows ?? [])];
  };
  let found = 0;
  /** @param {Row} row */
  const matters = ({ left, right, isChanged }) =>
    isChanged ||
    placed.has(left) ||
    (found < MOST_FOUND_LINES && foundIn(lefts[left ?? -1] ?? rights[right ?? -1], terms).length > 0 && ++found > 0);
  const body = inContext(rows, matters, draw);
  const head = element(
    "tr",
    "",
    ...["", "CUDA", "", "HIP"].map((title) => element(title ? "th" : "td", title ? "" : "line", title)),
  );
  const tbody = element("tbody", "", fragment([...body, ...(placed.get(-1)?.rows ?? [])]));
  return { cards, view: element("table", "", element("thead", "", head), tbody) };
}
