// Lines of code, with just enough colour to tell comments and strings from what the port may touch.
/** @import { Range } from "./align.js" */
import { element } from "./dom.js";

/** @typedef {{ text: string, ranges: Range[] }} CodeLine */

const C_SYNTAX = /(?<comment>\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;
const SCRIPT_SYNTAX = /(?<comment>(?<!\S)#.*)|"(?:\\.|[^"\\\n])*"/g;
const FORTRAN_SYNTAX = /(?<comment>!.*)|"[^"\n]*"|'[^'\n]*'/g;
const SCRIPT_KINDS = ["make", "shell", "cmake", "other-build", "other-script"];

/** Beyond this a line is data, and marking it up would only be slow. */
const MOST_RANGES = 200;

/** @param {string} text @param {string} kind @returns {CodeLine[]} */
export function codeLines(text, kind) {
  const lines = text.split("\n").map((line) => /** @type {CodeLine} */ ({ text: line, ranges: [] }));
  const syntax = SCRIPT_KINDS.includes(kind) ? SCRIPT_SYNTAX : kind === "fortran" ? FORTRAN_SYNTAX : C_SYNTAX;
  let index = 0;
  let lineStart = 0;
  for (const match of text.matchAll(syntax)) {
    const end = match.index + match[0].length;
    for (let line = lines[index]; line; line = lines[++index]) {
      const lineEnd = lineStart + line.text.length;
      if (match.index < lineEnd && line.ranges.length < MOST_RANGES) {
        line.ranges.push([
          Math.max(0, match.index - lineStart),
          end - lineStart,
          match.groups?.comment ? "comment" : "string",
        ]);
      }
      if (end <= lineEnd) break;
      lineStart = lineEnd + 1;
    }
  }
  if (lines.at(-1)?.text === "") lines.pop();
  return lines;
}

/** Ranges may overlap: each piece gets the classes of all that cover it. @param {CodeLine} line @param {Range[]} marks */
export function codeNodes(line, marks) {
  const text = line.text.replace(/\r$/, "");
  const ranges = [...line.ranges, ...marks];
  const cuts = [...new Set([0, ...ranges.flatMap((range) => [range[0], range[1]])])]
    .filter((cut) => cut < text.length)
    .sort((a, b) => a - b);
  return cuts.map((cut, index) => {
    const classes = ranges.filter(([start, end]) => start <= cut && cut < end).map(([, , className]) => className);
    const piece = text.slice(cut, cuts[index + 1]);
    return classes.length > 0 ? element("span", classes.join(" "), piece) : piece;
  });
}
