// Turns a compiler's diagnostics into findings: one for each cause, at its first place in the input.
import { posix } from "node:path";
import type { PortOptions } from "../port/options.js";
import type { FileResult, PortResult } from "../port/result.js";
import type { Finding } from "../text/findings.js";
import { groupedBy, picked } from "../text/lists.js";
import { buildFailed, compilerError, compilerWarning } from "../translate/compiler-rules.js";
import type { FileKind } from "../translate/translator.js";
import { adviceFor } from "./advice.js";
import type { Diagnostic } from "./diagnostics.js";
import type { Located, Places } from "./places.js";

interface Placed {
  diagnostic: Diagnostic;
  located: Located;
  message: string;
}

const RULE_OF = { error: compilerError, warning: compilerWarning, step: buildFailed };
const SOURCES: FileKind[] = ["cuda", "cuda-header", "c++", "c", "header", "fortran"];
const CONTINUED = /\\\r?$/;
const LONGEST_MESSAGE = 300;

/** Adds them to the result's files. */
export function addFindings(result: PortResult, places: Places, diagnostics: Diagnostic[], options: PortOptions): void {
  const hasErrors = diagnostics.some(({ kind }) => kind === "error");
  const known = new Set(result.files.flatMap(({ findings }) => findings.filter(isError).map(({ subject }) => subject)));
  const placed = picked(diagnostics, (diagnostic): Placed | undefined => {
    const message = diagnostic.message.replace(/ \(aka '[^']*'\)/g, "").slice(0, LONGEST_MESSAGE);
    const isEcho =
      (diagnostic.kind === "step" && hasErrors) ||
      known.has(subjectOf(message) ?? message) ||
      isInReportedMacro(diagnostic, places);
    const located = isEcho ? undefined : placeOf(diagnostic, places);
    return located && { diagnostic, located, message };
  });
  const touched = new Set<FileResult>();
  for (const group of groupedBy(placed, causeKey).values()) {
    const [{ diagnostic, located, message }] = group;
    const rule = RULE_OF[diagnostic.kind];
    const severity = options.rules[rule.id] ?? rule.severity;
    const position = places.positionOf(located);
    const { findings } = located.file;
    if (severity === "off" || findings.some((one) => isError(one) && one.line === position.line)) continue;
    const others = new Set(group.map(({ located: { path, mention } }) => `${path}:${mention.line}`)).size - 1;
    findings.push({
      ...position,
      rule: rule.id,
      severity,
      message: others > 0 ? `${message} (and at ${others} more ${others === 1 ? "place" : "places"})` : message,
      advice: adviceFor(diagnostic.places.map((place) => place.message).concat(message)) ?? rule.advice,
      subject: subjectOf(message) ?? message,
    });
    touched.add(located.file);
  }
  for (const { findings } of touched) findings.sort((a, b) => a.line - b.line || a.column - b.column);
}

function isError({ severity }: Finding): boolean {
  return severity === "error";
}

/** The first thing that the message quotes. */
function subjectOf(message: string): string | undefined {
  return /['`‘]([^'’]+)['’]|symbol: (.+)|(-l[\w+-]+)/.exec(message)?.slice(1).find(Boolean);
}

/** One fault in a macro or a template is met with many names and types, but at one place. */
function causeKey({ diagnostic, message }: Placed): string {
  const macro = diagnostic.places.findLast((place) => place.message.startsWith("expanded from macro"));
  const isInTemplate = diagnostic.places.some((place) => place.message.startsWith("in instantiation"));
  const origin = macro ?? (isInTemplate ? diagnostic.places[0] : undefined);
  return origin ? `${posix.basename(origin.file)}:${origin.line} ${message.replace(/'[^']*'/g, "")}` : message;
}

/** An error in a system header is the fault of the nearest line of the project's that leads there. */
function placeOf({ places: mentions, message }: Diagnostic, places: Places): Located | undefined {
  for (const mention of mentions) {
    const located = places.locate(mention);
    if (located) return located;
  }
  const subject = subjectOf(message) ?? "";
  const name = /(\w+)(?:<.*>)?(?:\(.*)?$/.exec(subject.replace(/\(.*/, ""))?.[1];
  const found = subject.startsWith("-")
    ? places.search(subject, ["make", "cmake", "shell"])
    : name && places.search(name, SOURCES);
  return found || places.fallback();
}

/** The rules report a macro where it is defined, and the compiler wherever it is used. */
function isInReportedMacro({ places: mentions }: Diagnostic, places: Places): boolean {
  return mentions.some((mention) => {
    const located = mention.message.startsWith("expanded from macro") ? places.locate(mention) : undefined;
    const errors = located?.file.findings.filter(isError) ?? [];
    if (!located || errors.length === 0) return false;
    const lines = (located.file.texts?.before ?? "").split("\n");
    let [first, last] = Array(2).fill(places.positionOf(located).line) as [number, number];
    while (CONTINUED.test(lines[first - 2] ?? "")) first--;
    while (CONTINUED.test(lines[last - 1] ?? "")) last++;
    return errors.some(({ line }) => first <= line && line <= last);
  });
}
