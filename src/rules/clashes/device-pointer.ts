import type { AnalysedFile } from "../../model/analysed-file.js";
import { typeOf, typeOfNode } from "../../model/expression-types.js";
import { tokensTyped } from "../../model/typed-names.js";
import { declaredKindAt } from "../../parse/declarators.js";
import { operatorOf } from "../../parse/nodes.js";
import { isSameNode, type SyntaxNode } from "../../parse/tree.js";
import { isCloser, isOpener, skip, skipBack } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import { type Edit, replace, type Span, wrap } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const ARITHMETIC = /^(?:[-+*/%&|^]|<<|>>)$/;
const ADDRESS = ["CUdeviceptr"];
const AS_NUMBER = "(uintptr_t)";
const AS_POINTER = "(hipDeviceptr_t)";

export const devicePointer: Rule = {
  id: "device-pointer-arithmetic",
  severity: "note",
  summary: "Does arithmetic on CUdeviceptr through an integer",
  problem: "CUdeviceptr is an integer. hipDeviceptr_t is a void pointer, which takes no arithmetic.",
  advice: "Nothing to do.",
  example: { cuda: "CUdeviceptr p = base + 64;", hip: "hipDeviceptr_t p = (hipDeviceptr_t)((uintptr_t)base + 64);" },
  apply(file, out) {
    const { tokens } = file;
    const types = file.referencesTo(ADDRESS);
    const casts = types.filter(({ first }) => tokens.wordBefore(first) === "(" && tokens.wordAfter(first) === ")");
    const uses = tokensTyped(file, file.spellingsOf(ADDRESS));
    const done = new Set<number>();
    for (const token of [...uses, ...casts.map(({ first }) => first)]) {
      if (!mayBeInArithmetic(file, token) || declaredKindAt(file, token)) continue;
      const whole = outermostArithmetic(operandAround(file, file.syntax.nodeAt(token)));
      if (!whole || whole.hasError || done.has(whole.startIndex)) continue;
      done.add(whole.startIndex);
      out.edit(...editsFor(file, whole));
    }
    for (const { first } of types) out.edit(...castStoredNumber(file, first));
  },
};

/** `CUdeviceptr p = count;` and `*(CUdeviceptr *)slot = count;`, where the value is no address in HIP. */
function castStoredNumber(file: AnalysedFile, type: number): Edit[] {
  const { tokens, outline } = file;
  let start = type;
  while (tokens.word(tokens.enclosing(start)) === "(") start = tokens.enclosing(start);
  const words = tokens.words({ first: outline.statementStart(start), last: outline.statementEnd(start) });
  const [target = "", value = ""] = words.slice(0, -1).join(" ").split(" = ");
  const isAddress = /^(?:const )?CUdeviceptr \w+$|^\* (?:\( )*(?:reinterpret_cast < )?CUdeviceptr \* [)>]/.test(target);
  const last = outline.statementEnd(start) - 1;
  if (!isAddress || !/^\w+$/.test(value) || /^(?:0\w{0,3}|NULL)$/.test(value)) return [];
  return file.isCudaType(typeOf(file, last), ADDRESS) ? [] : [wrap(tokens.span(last), AS_POINTER, "")];
}

/** Saves parsing for the usual use, as an argument with at most a cast or `&` in front of it. */
function mayBeInArithmetic({ tokens }: AnalysedFile, token: number): boolean {
  const isOperator = (at: number): boolean => {
    const word = tokens.word(at);
    if (word !== "*" && word !== "&") return ARITHMETIC.test(word.replace(/=$/, ""));
    const before = tokens.wordBefore(at);
    return (
      !/^[(,;{=]$/.test(before) && tokens.wordAfter(at) !== ")" && !(before === ")" && tokens.word(at - 2) === "*")
    );
  };
  const goesOn = (at: number): boolean => at !== NONE && !/^[,;{}]$/.test(tokens.word(at));
  for (let inner = token; ; inner = tokens.enclosing(inner)) {
    for (let at = inner; goesOn(at) && !isCloser(tokens.word(at)); at = skip(tokens, at))
      if (isOperator(at)) return true;
    for (let at = tokens.previous(inner); goesOn(at) && !isOpener(tokens.word(at)); at = skipBack(tokens, at))
      if (isOperator(at)) return true;
    const open = tokens.enclosing(inner);
    if (tokens.word(open) !== "(" || (tokens.isName(open - 1) && tokens.word(open - 1) !== "return")) return false;
  }
}

function spanOf(node: SyntaxNode): Span {
  return { start: node.startIndex, end: node.endIndex };
}

function isArithmetic(node: SyntaxNode | null): boolean {
  return node?.type === "binary_expression" && ARITHMETIC.test(operatorOf(node));
}

/** Whether an expression without arithmetic is a CUdeviceptr. */
function isOperand(file: AnalysedFile, node: SyntaxNode): boolean {
  const isPlain = !/^(?:binary|parenthesized|assignment|update|conditional)_expression$/.test(node.type);
  const type = isPlain ? typeOfNode(file, node) : undefined;
  return type?.indirection === 0 && file.isCudaType(type, ADDRESS);
}

function operandAround(file: AnalysedFile, start: SyntaxNode): SyntaxNode | undefined {
  for (let node: SyntaxNode | null = start, steps = 0; node && steps < 4; node = node.parent, steps++) {
    if (isOperand(file, node)) return node;
  }
  return undefined;
}

/** The largest arithmetic or compound assignment that has the operand in it. */
function outermostArithmetic(operand: SyntaxNode | undefined): SyntaxNode | undefined {
  let found: SyntaxNode | undefined;
  for (let node = operand?.parent; node; node = node.parent) {
    const isCompound = node.type === "assignment_expression" && operatorOf(node) !== "=";
    if (isCompound) return found ?? node;
    if (isArithmetic(node)) found = node;
    else if (node.type !== "parenthesized_expression") break;
  }
  return found;
}

function editsFor(file: AnalysedFile, whole: SyntaxNode): Edit[] {
  const edits: Edit[] = [];
  /** Makes numbers of the operands, and tells whether the result is an address. */
  const visit = (node: SyntaxNode | null): boolean => {
    if (node?.type === "parenthesized_expression") return visit(node.firstNamedChild);
    if (node && isOperand(file, node)) return edits.push(wrap(spanOf(node), AS_NUMBER, "")) > 0;
    if (!node || !isArithmetic(node)) return false;
    const rightNode = node.childForFieldName("right");
    const [left, right, operator] = [visit(node.childForFieldName("left")), visit(rightNode), operatorOf(node)];
    if (operator === "&") return left && /^\(*[~-]/.test(file.text.slice(rightNode?.startIndex, rightNode?.endIndex));
    return operator === "-" ? left && !right : /^[+|*]$/.test(operator) && (left || right);
  };
  const [target, amount] = [whole.childForFieldName("left"), whole.childForFieldName("right")];
  if (whole.type === "assignment_expression" && target && amount) {
    if (!isOperand(file, target)) return visit(amount) ? edits : [];
    const [place, sign] = [spanOf(target), operatorOf(whole).slice(0, -1)];
    return [replace(spanOf(whole), place, ` = ${AS_POINTER}(${AS_NUMBER}`, place, ` ${sign} (`, spanOf(amount), "))")];
  }
  return visit(whole) && takesPointer(file, whole) ? [wrap(spanOf(whole), `${AS_POINTER}(`, ")"), ...edits] : edits;
}

function takesPointer(file: AnalysedFile, expression: SyntaxNode): boolean {
  let node = expression;
  while (node.parent?.type === "parenthesized_expression") node = node.parent;
  const { parent } = node;
  const target = parent?.childForFieldName(parent.type === "init_declarator" ? "declarator" : "left");
  if (parent?.type === "cast_expression") return false;
  if (!target || isSameNode(target, node) || parent?.type === "binary_expression") return true;
  return isOperand(file, target) || (target.type === "field_expression" && !typeOfNode(file, target));
}
