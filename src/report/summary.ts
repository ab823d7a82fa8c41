// "How hard is this port?", on one screen.
import type { PortResult } from "../port/result.js";
import { type Assessment, assess, cudaFileCount, type LibraryUse, shareOf, totalOf, verdictOf } from "./assessment.js";
import type { Cause } from "./causes.js";
import { formatCount, plural, printable } from "./findings.js";
import { clip, hanging, widthOf, wrap, wrapWords } from "./layout.js";
import { SEVERITY_PAINT, type Style } from "./style.js";

const LABEL_WIDTH = 11;
const LIBRARY_LINES = 3;
const CAUSE_LINES = 11;
/** However many errors there are, this many lines go to the warnings. */
const WARNING_LINES = 4;

/** At most 24 lines on a terminal of 80 columns. */
export function summaryText(result: PortResult, style: Style): string {
  const assessment = assess(result);
  const verdict = wrap(verdictOf(assessment, result), style.columns).map((line) => style.chalk.bold(line));
  const parts = cudaFileCount(assessment) === 0 ? [] : [figures(assessment, style), causeTable(assessment, style)];
  return [verdict, ...parts]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

function figures(assessment: Assessment, { chalk, columns }: Style): string[] {
  const { files, references, libraries, rocm, changedLines } = assessment;
  const width = columns - LABEL_WIDTH;
  const row = (label: string, lines: string[]): string[] =>
    hanging(chalk.bold(label.padEnd(LABEL_WIDTH)), LABEL_WIDTH, lines);
  const share =
    totalOf(references) > 0 ? `${shareOf(references)} of ${plural(totalOf(references), "CUDA reference")}, ` : "";
  const states = [
    [files.automatic, "automatic"],
    [files.check, "to check"],
    [files.fix, "to fix"],
    [files.unchanged, "with nothing to change"],
  ] as const;
  const counts = states.filter(([count]) => count > 0).map(([count, state]) => `${formatCount(count)} ${state}`);
  const release = `${rocm.release} or later`;
  return [
    ...row("Translated", wrap(`${share}${plural(changedLines, "line")} changed`, width)),
    ...row("Files", wrap(counts.join(", "), width)),
    ...row("ROCm", [rocm.neededBy.length > 0 ? withNames(`${release}, for`, rocm.neededBy, width) : release]),
    ...row("Libraries", libraryLines(libraries, width)),
  ];
}

/** Those with names that stay untranslated come first, with the share that does not. */
function libraryLines(libraries: LibraryUse[], width: number): string[] {
  const names = [
    ...libraries
      .filter(({ untranslated }) => untranslated > 0)
      .map((one) => `${printable(one.name)} (${shareOf(one)})`),
    ...libraries.filter(({ untranslated }) => untranslated === 0).map(({ name }) => printable(name)),
  ];
  for (let shown = names.length; ; shown--) {
    const items = shown < names.length ? [...names.slice(0, shown), `${names.length - shown} more`] : names;
    const lines = wrapWords(
      items.map((item, index) => (index < items.length - 1 ? `${item},` : item)),
      width,
    );
    if (lines.length <= LIBRARY_LINES) return lines;
  }
}

function causeTable({ causes }: Assessment, style: Style): string[] {
  const errors = causes.filter(({ severity }) => severity === "error");
  const warnings = causes.filter(({ severity }) => severity === "warning");
  const errorLines = Math.min(errors.length, CAUSE_LINES - Math.min(warnings.length, WARNING_LINES));
  return [
    ...causeRows("to fix", errors, errorLines, style),
    ...causeRows("to check", warnings, CAUSE_LINES - errorLines, style),
  ];
}

function causeRows(purpose: string, causes: Cause[], room: number, { chalk, columns }: Style): string[] {
  const [first] = causes;
  if (!first) return [];
  const paint = chalk[SEVERITY_PAINT[first.severity]];
  const numbers = (places: number, files: string): string =>
    `${formatCount(places).padStart(7)} ${files.padStart(6)}  `;
  const shown = causes.length > room ? causes.slice(0, room - 1) : causes;
  const rows = shown.map((cause) => {
    const counts = numbers(cause.findings.length, formatCount(cause.files));
    const width = columns - counts.length;
    if (cause.library) return paint(counts) + withNames(`${cause.library}: HIP lacks`, cause.examples, width);
    // On a narrow terminal the words matter more than the rule's id.
    const title = printable(cause.title);
    const rule = ` [${cause.rules[0]}]`;
    return paint(counts) + (widthOf(title + rule) <= width ? title + chalk.dim(rule) : clip(title, width));
  });
  const rest = causes.slice(shown.length);
  const places = rest.reduce((sum, { findings }) => sum + findings.length, 0);
  const more = rest.length > 0 ? [paint(numbers(places, "")) + chalk.dim(plural(rest.length, "more cause"))] : [];
  return [chalk.bold(` Places  Files  What ${purpose}`), ...rows, ...more];
}

/** As many of the names as fit. */
function withNames(lead: string, names: string[], width: number): string {
  const showing = (count: number): string => {
    const more = names.length > count ? ` and ${formatCount(names.length - count)} more` : "";
    return printable(`${lead} ${names.slice(0, count).join(", ")}${more}`);
  };
  let count = 1;
  while (count < names.length && widthOf(showing(count + 1)) <= width) count++;
  return clip(showing(count), width);
}
