// Launches from device code, for support/libcu/child_launch.h: the host runs them after each launch of their parent.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { type Declared, declarationsOf } from "../../model/names.js";
import { runsOnlyOnDevice } from "../../model/sides.js";
import { NONE } from "../../scan/brackets.js";
import type { TokenRange } from "../../scan/directives.js";
import type { Launch } from "../../scan/launches.js";
import { callAt } from "../../scan/lists.js";
import { insert, replace } from "../../text/edits.js";
import type { RuleOutput } from "../rule.js";

const SLOWER = {
  severity: "warning",
  advice: "The results are the same. Where many children are launched, give their work to one kernel for speed.",
} as const;

/** By name: those that hold one of the places, and the device functions and kernels that call them. */
export function functionsAround(file: AnalysedFile, places: TokenRange[]): Set<string> {
  const { tokens, outline } = file;
  const names = new Set(places.map(({ first }) => outline.functionAt(first)?.name ?? ""));
  for (const name of names)
    for (const token of tokens.find(name))
      if (runsOnlyOnDevice(file, token)) names.add(outline.functionAt(token)?.name ?? "");
  return names;
}

/** Why the host might start one of the parents, and not know that it has to run the children. */
export function obstacleTo(file: AnalysedFile, children: Launch[], parents: Set<string>): string | undefined {
  const { tokens, outline, launches } = file;
  if (children.some(({ kernel, argumentsOpen }) => !kernel || argumentsOpen === NONE))
    return "a macro hides a part of the launch";
  for (const { kernel } of children)
    if (kernel && !hasOneAddress(file, kernel))
      return `only its arguments tell which ${tokens.source(kernel)} is meant`;
  const isLaunched = (token: number): boolean =>
    launches.some(
      ({ kernel, argumentsOpen }) => kernel && argumentsOpen !== NONE && kernel.first <= token && token <= kernel.last,
    );
  const isDeclared = (token: number): boolean =>
    !outline.functionAt(token) && !tokens.directiveOf(token) && tokens.wordAfter(token) === "(";
  for (const name of parents) {
    if (!/^\w+$/.test(name)) return "it stands in an operator";
    if (tokens.find(name).some((token) => !isLaunched(token) && !isDeclared(token) && !runsOnlyOnDevice(file, token)))
      return `${name} is not only started with <<<…>>>`;
    const other = file.otherUserOf(name);
    if (other) return `${other} uses ${name} too`;
  }
  return undefined;
}

/** The queue knows a kernel by its address, which overloads and deduced templates leave open. */
function hasOneAddress(file: AnalysedFile, { last }: TokenRange): boolean {
  const declarations = file.tokens.isName(last)
    ? declarationsOf(file, last).filter(({ kind }) => kind === "function")
    : [];
  const arities = declarations.map(({ home, token }) => callAt(home.tokens, token)?.args.length);
  const isTemplate = ({ home, token }: Declared): boolean =>
    home.tokens.word(home.outline.statementStart(token)) === "template";
  return new Set(arities).size <= 1 && !declarations.some(isTemplate);
}

export function queueChildren(file: AnalysedFile, children: Launch[], parents: Set<string>, out: RuleOutput): void {
  const { tokens } = file;
  for (const launch of file.launches) {
    const { kernel, open, closeSpan, argumentsOpen } = launch;
    if (!kernel) continue;
    const start = tokens.start(kernel.first);
    if (children.includes(launch)) {
      out.edit(insert(start, "HIPIFY_CHILD("), replace(tokens.span(open), ")("), replace(closeSpan, ")"));
      out.report(kernel, "this launch is queued, and runs on its own after its parent has ended", SLOWER);
    } else if (tokens.words(kernel).some((word) => parents.has(word)))
      out.edit(insert(start, "(", -1), insert(tokens.end(tokens.partner(argumentsOpen)), ", hipify::run_children())"));
    else continue;
    out.needs("child_launch.h", kernel.first);
  }
}
