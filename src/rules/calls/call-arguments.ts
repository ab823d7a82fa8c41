import type { CallChange } from "../../mappings/types.js";
import type { TokenRange } from "../../scan/directives.js";
import { type Call, callAt, isPrimary } from "../../scan/lists.js";
import type { Tokens } from "../../scan/tokens.js";
import { type Edit, insert, remove, wrap } from "../../text/edits.js";
import { definitionOf } from "../names/definition.js";
import { retarget, targetOf } from "../names/targets.js";
import type { Rule } from "../rule.js";

const NULL_POINTER = /^(?:NULL|nullptr|0)$/;

export const callArguments: Rule = {
  id: "call-arguments",
  severity: "error",
  summary: "Adapts calls whose HIP form takes other arguments, casts or defaults",
  problem: "With only the name changed, no HIP overload fits the call.",
  advice: "Where the change cannot be made mechanically, the finding says what HIP takes.",
  example: {
    cuda: "cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1);",
    hip: "hipFuncSetCacheConfig((const void*)kernel, hipFuncCachePreferL1);",
  },
  apply(file, out, options) {
    const { tokens } = file;
    for (const reference of file.referencesWhere(({ calls }) => calls)) {
      const { name, entry, last } = reference;
      if (file.ownership.declarationAt(last)) continue;
      const call = callAt(tokens, last);
      if (!call || targetOf(entry, options) !== entry.hip) continue;
      if (call.args.some(({ first }) => tokens.word(first) === "__VA_ARGS__")) continue;
      const change = entry.calls?.find(({ arity }) => (arity ?? call.args.length) === call.args.length);
      if (!change) continue;
      const needed = change.drop?.map((position) => call.args[position]).find((arg) => arg && !isInert(tokens, arg));
      const adapt = (): void => {
        if (change.manual) out.report(reference, `${name}: ${change.manual}`);
        else if (needed) out.report(needed, `${entry.hip} does not take this argument of ${name}`);
        else out.edit(...argumentEdits(tokens, call, change));
      };
      const target = change.manual || needed ? undefined : change.hip;
      const translate = (): void =>
        out.define(
          reference,
          () => definitionOf(file, reference, entry.hip ?? name),
          () => {
            if (target) retarget(tokens, out, reference, target);
            adapt();
          },
        );
      if (target) out.own(reference, translate);
      else out.unlessOwned(last, translate);
    }
  },
};

/** Whether leaving the argument out loses no side effect. */
function isInert(tokens: Tokens, { first, last }: TokenRange): boolean {
  return first === last || (last === first + 1 && tokens.word(first) === "&");
}

function argumentEdits(tokens: Tokens, { args, open }: Call, change: CallChange): Edit[] {
  const edits: Edit[] = [];
  const append = (text: string): void => {
    const isFirst = args.length === 0 && edits.length === 0;
    edits.push(insert(tokens.end(args.at(-1)?.last ?? open), isFirst ? text : `, ${text}`, edits.length));
  };
  for (const [position, type] of Object.entries(change.casts ?? {})) {
    const arg = args[Number(position)];
    if (arg && needsCast(tokens, arg, type)) edits.push(cast(tokens, arg, type));
  }
  for (const [position, text] of Object.entries(change.defaults ?? {})) if (!args[Number(position)]) append(text);
  for (const [position, text] of Object.entries(change.insert ?? {})) {
    const arg = args[Number(position)];
    if (arg) edits.push(insert(tokens.start(arg.first), `${text}, `));
    else append(text);
  }
  for (const position of change.drop ?? []) {
    const [before, arg, after] = [args[position - 1], args[position], args[position + 1]];
    if (!arg) continue;
    const { start, end } = tokens.span(arg);
    if (before) edits.push(remove({ start: tokens.end(before.last), end }));
    else edits.push(remove({ start, end: after ? tokens.start(after.first) : end }));
  }
  return edits;
}

function needsCast(tokens: Tokens, arg: TokenRange, type: string): boolean {
  const written = tokens.words(arg).join("");
  const bare = type.replaceAll(" ", "");
  const fitting = bare === "constvoid*" ? [bare, "void*"] : [bare];
  const isCast = fitting.some((one) => written.startsWith(`(${one})`) || written.includes(`_cast<${one}>`));
  return !isCast && !NULL_POINTER.test(written);
}

function cast(tokens: Tokens, arg: TokenRange, type: string): Edit {
  const span = tokens.span(arg);
  return isPrimary(tokens, arg) ? wrap(span, `(${type})`, "") : wrap(span, `(${type})(`, ")");
}
