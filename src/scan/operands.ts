import { isCloser, skipBack, templateOpen } from "./lists.js";
import { NONE, type Tokens } from "./tokens.js";

const NOT_AN_OPERAND = /^(?:return|else|case|do|sizeof|throw|if|while|for|switch)$/;

/** The first token of the postfix expression that ends at `last`, or NONE. */
export function operandStart(tokens: Tokens, last: number): number {
  const floor = tokens.codeStart(last);
  const endsOperand = (token: number): boolean =>
    token >= floor && (tokens.isName(token) ? !NOT_AN_OPERAND.test(tokens.word(token)) : tokens.word(token) === "]");
  if (isCloser(tokens.word(last))) {
    const before = skipBack(tokens, last);
    const template = tokens.word(last) === ")" ? tokens.previous(templateOpen(tokens, before)) : NONE;
    if (tokens.isName(template)) return operandStart(tokens, template);
    const isSuffix = endsOperand(before) || (tokens.word(last) === "]" && tokens.word(before) === ")");
    return isSuffix ? operandStart(tokens, before) : tokens.partner(last);
  }
  if (!tokens.isName(last)) return NONE;
  const joint = tokens.previous(last);
  if (!/^(?:\.|->|::)$/.test(tokens.word(joint))) return last;
  const owner = tokens.previous(joint);
  if (tokens.word(joint) !== "::" || endsOperand(owner)) return operandStart(tokens, owner);
  const template = tokens.previous(templateOpen(tokens, owner));
  return tokens.isName(template) ? operandStart(tokens, template) : joint;
}
