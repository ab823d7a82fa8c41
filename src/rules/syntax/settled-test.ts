import type { Condition } from "../../parse/condition.js";
import type { Directive } from "../../scan/directives.js";
import type { Tokens } from "../../scan/tokens.js";
import { type Edit, replace, wrap } from "../../text/edits.js";

export const ON_AMD = "defined(__HIP_PLATFORM_AMD__)";

/** Gives a test in an `#if` one outcome on AMD, and leaves it as it is elsewhere. */
export function settledOnAmd(tokens: Tokens, opener: Directive, test: Condition, outcome: boolean): Edit[] {
  const span = tokens.span(test);
  const guard = outcome ? `${ON_AMD} || ` : `!${ON_AMD} && `;
  const [, keyword, negation] = /^(if|elif)(n?)def$/.exec(opener.name) ?? [];
  if (keyword)
    return [replace(tokens.span(opener.first + 1), keyword), wrap(span, `${guard}${negation ? "!" : ""}defined(`, ")")];
  const [open, close] = test.kind === "operation" && test.operator !== "(" ? ["(", ")"] : ["", ""];
  const isWhole = test.first === opener.first + 2 && test.last === opener.last;
  return [isWhole ? wrap(span, guard + open, close) : wrap(span, `(${guard}${open}`, `${close})`)];
}
