import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Reference } from "../../model/references.js";
import { type Edit, insert, replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { definitionOf } from "./definition.js";
import { targetOf, useOf } from "./targets.js";

export const rename: Rule = {
  id: "rename",
  severity: "note",
  summary: "Gives CUDA's functions, types and constants their HIP names",
  problem: "hipcc does not know CUDA's names.",
  advice: "Nothing to do. Comments, strings and the project's own names stay as they are.",
  example: { cuda: "cudaMalloc(&p, size);", hip: "hipMalloc(&p, size);" },
  apply(file, out, options) {
    for (const reference of file.references) {
      const target = targetOf(reference.entry, options);
      if (target === undefined) continue;
      if (needsPlainName(file, reference.first) && !/^\w+$/.test(target)) continue;
      const translate = (): void => {
        out.count(useOf(reference, target));
        if (reference.entry.support) out.needs(reference.entry.support, reference.first);
        if (target !== reference.name) out.edit(...editsFor(file, reference, target));
      };
      out.unlessOwned(reference.last, () =>
        out.define(reference, () => definitionOf(file, reference, target), translate),
      );
    }
  },
};

/** The name of a macro that is defined or tested. */
function needsPlainName({ tokens }: AnalysedFile, token: number): boolean {
  const directive = tokens.directiveOf(token);
  return !!directive && (directive.macro ? token < directive.macro.body.first : directive.name !== "pragma");
}

function editsFor(file: AnalysedFile, reference: Reference, target: string): Edit[] {
  const { tokens, names } = file;
  const { first, last, name } = reference;
  if (first === last) {
    const isOverload = target.includes("::") && file.ownership.declarationAt(first)?.kind === "function";
    return isOverload ? moveIntoNamespace(file, first, target) : [replace(tokens.span(first), target)];
  }
  const [head = "", ...rest] = name.split("::");
  const headTarget = names.get(head)?.hip ?? head;
  if (target !== [headTarget, ...rest].join("::")) return [replace(tokens.span(reference), target)];
  // hipCUB is outside the namespace that a project wraps CUB in.
  if (tokens.word(first + 2) === head) return [replace(tokens.span({ first, last: first + 2 }), headTarget)];
  // An alias follows its namespace by itself.
  return tokens.word(first) === head ? [replace(tokens.span(first), headTarget)] : [];
}

/** The project's overload of a function that moves into a namespace goes with it, so that calls still find both. */
function moveIntoNamespace({ tokens, outline }: AnalysedFile, token: number, target: string): Edit[] {
  const namespaces = target.split("::");
  const name = namespaces.pop() ?? "";
  const definition = outline.functionDefinedAt(token);
  const { start, end } = tokens.span(
    definition ?? { first: outline.statementStart(token), last: outline.statementEnd(token) },
  );
  return [
    insert(start, namespaces.map((namespace) => `namespace ${namespace} { `).join(""), 1),
    replace(tokens.span(token), name),
    insert(end, " }".repeat(namespaces.length)),
  ];
}
