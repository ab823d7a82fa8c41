// Findings for a person at a terminal: the source line, the advice, and repeats under the first of their kind.
import { formatCount, groupBy, type PlacedFinding, placeOf, printable, SEVERITIES } from "./findings.js";
import { clip, hanging, widthOf, wrap } from "./layout.js";
import { SEVERITY_PAINT, type Style } from "./style.js";

const REPEATS_SHOWN = 5;
const TAB = "    ";

/** Findings with one rule and one advice form a group. Errors come last, where the eye is when the run ends. */
export function terminalFindings(findings: PlacedFinding[], style: Style): string {
  return groupBy(findings, ({ severity, rule, advice }) => `${severity} ${rule} ${advice}`)
    .sort(([a], [b]) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity))
    .map(([first, ...repeats]) => `${groupLines(first, repeats, style).join("\n")}\n\n`)
    .join("");
}

function groupLines(first: PlacedFinding, repeats: PlacedFinding[], style: Style): string[] {
  const { chalk, columns } = style;
  const severity = chalk.bold(chalk[SEVERITY_PAINT[first.severity]](`${first.severity}:`));
  const labelled = (label: string, lines: string[]): string[] =>
    hanging(`  ${chalk.dim(label)} `, label.length + 3, lines);
  return [
    `${chalk.bold(`${placeOf(first)}:`)} ${severity} ${printable(first.message)} ${chalk.dim(`[${first.rule}]`)}`,
    ...codeFrame(first, style),
    ...labelled("help:", wrap(printable(first.advice), columns - 8)),
    ...labelled("also:", repeatLines(first, repeats, style)),
  ];
}

function repeatLines(first: PlacedFinding, repeats: PlacedFinding[], { chalk, columns }: Style): string[] {
  const shown = repeats.length > REPEATS_SHOWN ? repeats.slice(0, REPEATS_SHOWN - 1) : repeats;
  const lines = shown.map((finding) => {
    // The place stays whole, so that a terminal can open it.
    const place = placeOf(finding);
    if (finding.message === first.message) return place;
    return `${place} ${chalk.dim(clip(printable(finding.message), Math.max(30, columns - 9 - widthOf(place))))}`;
  });
  const rest = repeats.slice(shown.length);
  const files = new Set(rest.map(({ path }) => path)).size;
  const more = `and ${formatCount(rest.length)} more${files > 1 ? ` in ${formatCount(files)} files` : ""}`;
  return rest.length > 0 ? [...lines, more] : lines;
}

/** A line too long for the terminal is cut on both sides of the marked text. */
function codeFrame({ line, column, length, sourceLine, severity }: PlacedFinding, { chalk, columns }: Style): string[] {
  const part = (start: number, end?: number): string => printable(sourceLine.slice(start, end)).replaceAll("\t", TAB);
  // A finding keeps only the start of a very long line, and may point past that.
  if (column > sourceLine.length + 1 || sourceLine.trim() === "") return [];
  const number = String(line).padStart(5);
  const room = columns - number.length - 3;
  const marked = clip(part(column - 1, column - 1 + length), Math.floor(room * 0.75));
  const fullBefore = part(0, column - 1);
  const isCut = widthOf(fullBefore + marked) >= room;
  const before = isCut ? clipStart(fullBefore, Math.floor((room - widthOf(marked)) / 2)) : fullBefore;
  const after = clip(part(column - 1 + length).trimEnd(), room - widthOf(before + marked));
  const carets = chalk[SEVERITY_PAINT[severity]]("^".repeat(Math.max(1, widthOf(marked))));
  return [
    `${chalk.dim(`${number} |`)} ${before}${chalk.bold(marked)}${after}`,
    `${chalk.dim(`${" ".repeat(number.length)} |`)} ${" ".repeat(widthOf(before))}${carets}`,
  ];
}

function clipStart(text: string, width: number): string {
  const reversed = (one: string): string => [...one].reverse().join("");
  return reversed(clip(reversed(text), width));
}
