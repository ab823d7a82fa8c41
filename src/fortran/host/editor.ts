// Gathers what happens to each statement of a file, and turns it into edits of whole lines.

import type { Edit } from "../../text/edits.js";
import { applyChanges, replace } from "../../text/edits.js";
import { lineEndAt, lineStartAt } from "../../text/lines.js";
import { groupedBy, picked } from "../../text/lists.js";
import type { FortranPort } from "../file-port.js";
import type { FortranPlace } from "../model/lookup.js";
import type { Guard } from "../syntax/conditions.js";
import { beyond, FOR_GPU, negated, openingLine, underGuard } from "../syntax/conditions.js";
import { actionOf } from "../syntax/forms.js";
import { sourceLines } from "../syntax/source-lines.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import type { Rewrite, Variant } from "./rewrite.js";
import { variantsOf, withEdits } from "./rewrite.js";

interface Planned {
  above: string[];
  below: string[];
  variants?: Variant[];
  isRemoved?: boolean;
}

const SENTINELS = /^([ \t]*)[!c*]@cuf(?=[ \t&\d]|\r?$)/gim;

export class HostEditor {
  private readonly plans = new Map<FortranStatement, Planned>();
  /** The tests that hold in every build of the file. */
  readonly given: Guard;

  constructor(
    private readonly port: FortranPort,
    isOnlyForGpu: boolean,
  ) {
    this.given = isOnlyForGpu ? [FOR_GPU] : [];
  }

  /** Those that the `#if` lines around a statement have decided. A `!@cuf` line has no such line yet. */
  knownAt(statement: FortranStatement): Guard {
    const { guard, isBehindSentinel, kind } = statement;
    const opens = kind === "preprocessor" && statement.text.startsWith("if");
    return [...this.given, ...(isBehindSentinel || kind === "loop" || opens ? guard.slice(0, -1) : guard)];
  }

  rewrite(place: FortranPlace, write: (rewrite: Rewrite) => void): void {
    const { statement } = place;
    const isMarked = statement.isBehindSentinel || !!statement.gpuParts;
    this.port.attempt(statement, () => {
      const variants = variantsOf(this.port, place, this.knownAt(statement), (rewrite) => {
        if (!isMarked || rewrite.holds([FOR_GPU])) write(rewrite);
      });
      const isChanged = variants.some(({ rewrite }) => rewrite.isChanged);
      if (isChanged && statement.isInterrupted)
        throw new Untranslatable(
          "this statement has to change, and an #if stands between its lines",
          "Put the whole statement into each branch.",
        );
      if (isChanged || isMarked) this.plan(statement).variants = variants;
    });
  }

  add(side: "above" | "below", statement: FortranStatement, statements: string[], guard: Guard = []): void {
    const lines = underGuard(beyond(guard, this.knownAt(statement)), statements);
    if (lines.length > 0) this.plan(statement)[side].push(...lines);
  }

  /** gfortran reads a line of the preprocessor's only where it starts in the first column. */
  unindent(statement: FortranStatement): void {
    if (/[ \t]/.test((statement.includedText ?? this.port.file.text).charAt(statement.start))) this.plan(statement);
  }

  remove(statement: FortranStatement): void {
    this.plan(statement).isRemoved = true;
  }

  /** An included file that has to change is written out in the place of the line that includes it. */
  edits(): Edit[] {
    const { text, statements } = this.port.file;
    const all = new Set(this.plans.size > 0 ? statements : []);
    for (const { includedAt } of all) if (includedAt) all.add(includedAt);
    const byLine = groupedBy(all, ({ includedAt }) => includedAt);
    const editsOf = (within: string, members: FortranStatement[] = []): Edit[] => [
      ...this.editsIn(
        within,
        members.filter((one) => !byLine.has(one)),
      ),
      ...picked(members, (line) => {
        const inner = byLine.get(line);
        const included = inner?.[0].includedText ?? "";
        const edits = inner ? editsOf(included, inner) : [];
        if (edits.length === 0) return undefined;
        const whole = {
          start: lineStartAt(within, line.start),
          end: within.indexOf("\n", line.end - 1) + 1 || within.length,
        };
        const lineEnd = lineEndAt(within, line.start);
        return replace(
          whole,
          `! ${line.text.trim()}${lineEnd}${applyChanges(included, [{ edits }]).text.trimEnd()}${lineEnd}`,
        );
      }),
    ];
    return editsOf(text, byLine.get(undefined));
  }

  private editsIn(text: string, statements: FortranStatement[]): Edit[] {
    const groups: { start: number; end: number; members: FortranStatement[] }[] = [];
    for (const statement of statements) {
      const end = text.indexOf("\n", Math.max(statement.start, statement.end - 1)) + 1 || text.length;
      const last = groups.at(-1);
      if (last && statement.start < last.end)
        Object.assign(last, { end: Math.max(end, last.end) }).members.push(statement);
      else groups.push({ start: lineStartAt(text, statement.start), end, members: [statement] });
    }
    return picked(groups, ({ start, end, members }) => {
      if (!members.some((one) => this.plans.has(one))) return undefined;
      const written = text.slice(start, end).replace(/\r?\n$/, "");
      const isAlone = members.filter(({ kind }) => kind === "code").length < 2;
      const lines = (isAlone ? members.slice(0, 1) : members).flatMap((one) =>
        this.linesOf(one, start, isAlone ? written : undefined),
      );
      return replace({ start, end }, lines.map((line) => line + lineEndAt(text, start)).join(""));
    });
  }

  private plan(statement: FortranStatement): Planned {
    const plan = this.plans.get(statement) ?? { above: [], below: [] };
    this.plans.set(statement, plan);
    return plan;
  }

  /** `written` holds its lines, where no other statement shares them. */
  private linesOf(statement: FortranStatement, start: number, written: string | undefined): string[] {
    const { form } = this.port.file;
    const text = statement.includedText ?? this.port.file.text;
    const { above = [], below = [], variants, isRemoved } = this.plans.get(statement) ?? {};
    const indent = /^[ \t]*/.exec(text.slice(start, statement.start + 1).replace(SENTINELS, "$1"))?.[0] ?? "";
    const laidOut = (statements: string[], label = ""): string[] => sourceLines(statements, indent, form, label);
    const comments = statement.kind === "comment" ? [statement.text] : (statement.comments ?? []);
    const anew = (statements: string[]): string[] => [
      ...comments.map((comment) => `${form.isFixed ? "" : indent}!${comment}`),
      ...(statement.kind === "comment"
        ? []
        : laidOut(statements.length === 0 && statement.label ? ["continue"] : statements, statement.label)),
    ];
    const linesFor = ({ guard, rewrite }: Variant): string[] => {
      const isForGpu = !guard.includes(negated(FOR_GPU));
      if (statement.isBehindSentinel && !isForGpu) return [];
      const { edits, before, after, instead } = rewrite;
      const action = actionOf(statement);
      const spansLines = edits.some(
        (edit) =>
          statement.offsetInFile(edit.end - 1) - statement.offsetInFile(edit.start) >= edit.end - edit.start &&
          edit.end > edit.start,
      );
      const hasOthers = before.length + after.length > 0;
      if (
        written !== undefined &&
        !instead &&
        !spansLines &&
        !(form.isFixed && edits.length > 0) &&
        !(hasOthers && (action > 0 || statement.label))
      ) {
        const own = withEdits(
          isForGpu ? written.replace(SENTINELS, "$1     ") : written,
          edits,
          (offset) => statement.offsetInFile(offset) - start,
        );
        return [...laidOut(before), own, ...laidOut(after)];
      }
      const own = [...(instead ?? [rewrite.text({ first: action, last: statement.last })]), ...after];
      const condition = action > 0 ? rewrite.text({ first: 0, last: action - 1 }) : "";
      const isShort = own.length === 1 && !/^if\b/i.test(own[0] ?? "");
      return anew([
        ...before,
        ...(action === 0 ? own : isShort ? [`${condition} ${own[0]}`] : [`${condition} then`, ...own, "end if"]),
      ]);
    };
    const unchanged = (): string[] =>
      written === undefined
        ? anew([statement.text])
        : [statement.kind === "preprocessor" ? written.trimStart() : written];
    const own = isRemoved
      ? []
      : variants
        ? chosenAmong(variants.map((one) => ({ guard: one.guard, lines: linesFor(one) })))
        : unchanged();
    return withoutRepeatedTests([...laidOut(above), ...own, ...laidOut(below)]);
  }
}

function chosenAmong(branches: { guard: Guard; lines: string[] }[]): string[] {
  const last = branches.at(-1)?.lines ?? [];
  const others = branches.filter(({ lines }) => lines.join("\n") !== last.join("\n"));
  if (others.length === 0) return last;
  const chain = others.flatMap(({ guard, lines }, index) => [
    index === 0 ? openingLine(guard) : `#elif ${guard.join(" && ")}`,
    ...lines,
  ]);
  return [...chain, ...(last.length > 0 ? ["#else", ...last] : []), "#endif"];
}

/** Joins neighbours that stand under the same test. */
function withoutRepeatedTests(lines: string[]): string[] {
  const kept: string[] = [];
  let test = "";
  for (const line of lines) {
    if (line === test && kept.at(-1) === "#endif") kept.pop();
    else {
      kept.push(line);
      if (/^#(?:if|el)/.test(line)) test = line.startsWith("#if") ? line : "";
    }
  }
  return kept;
}
