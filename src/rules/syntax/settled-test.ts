import type { Condition } from "../../parse/condition.js";
import type { Directive } from "../../scan/directives.js";
import type { Tokens } from "../../scan/tokens.js";
import { type Edit, replace, wrap } from "../../text/edits.js";

export const ON_AMD = "defined(__HIP_PLATFORM_AMD__)";

/** Gives a test in an `#if` one outcome on AMD, and leaves it as it is elsewhere. */
export function settledOnAmd(tokens: Tokens, opener: Directive, test: Condition, outcome: boolean): Edit[] {
  return settledWhere(ON_AMD, tokens, opener, test, outcome);
}

export function settledWhere(
  holds: string,
  tokens: Tokens,
  opener: Directive,
  test: Condition,
  outcome: boolean,
): Edit[] {
  const span = tokens.span(test);
  const guard = outcome ? `${holds} || ` : `!${holds} && `;
  const [, keyword, negation] = /^(if|elif)(n?)def$/.exec(opener.name) ?? [];
  if (keyword)
    return [replace(tokens.span(opener.first + 1), keyword), wrap(span, `${guard}${negation ? "!" : ""}defined(`, ")")];
  const [open, close] = test.kind === "operation" && test.operator !== "(" ? ["(", ")"] : ["", ""];
  const isWhole = test.first === opener.first + 2 && test.last === opener.last;
  return [isWhole ? wrap(span, guard + open, close) : wrap(span, `(${guard}${open}`, `${close})`)];
}

/** Makes the test of whether the macro at `token` is defined pass where `also` holds too. */
export function alsoDefined(tokens: Tokens, token: number, also: string): Edit[] {
  const opener = tokens.directiveOf(token) as Directive;
  const [, keyword, negation] = /^(if|elif)(n?)def$/.exec(opener.name) ?? [];
  if (keyword) {
    const [before, after] = negation ? ["!defined(", `) && !${also}`] : ["defined(", `) || ${also}`];
    return [replace(tokens.span(opener.first + 1), keyword), wrap(tokens.span(token), before, after)];
  }
  const inParentheses = tokens.word(token - 2) === "defined" && tokens.word(token - 1) === "(";
  const first = inParentheses ? token - 2 : token - Number(tokens.word(token - 1) === "defined");
  const last = token + Number(inParentheses);
  const isWhole = first === opener.first + 2 && last === opener.last;
  return [wrap(tokens.span({ first, last }), isWhole ? "" : "(", ` || ${also}${isWhole ? "" : ")"}`)];
}
