import type { AnalysedFile } from "../../model/analysed-file.js";
import { Basis, constantOf, evaluated } from "../../model/values.js";
import { declaredKindAt } from "../../parse/declarators.js";
import { ancestorsOf, field, LOOPS, operatorOf, wordsOf } from "../../parse/nodes.js";
import type { SyntaxNode } from "../../parse/tree.js";
import type { Rule, RuleOutput } from "../rule.js";
import { exchangesIn } from "./exchanges.js";
import { SHUFFLES, warpCalls } from "./intrinsics.js";
import { warpCodeIn } from "./warp-code.js";

const NAMES_WARP_SIZE =
  /warp_?(?:size|sz|width|threads|len|lanes|shift|mask|bits|log)|(?:threads|lanes)_?(?:per|in)_?warp|^(?:k|log2?_?)?warp$/i;

/** The constants that stand for a warp of 32 beside each operator, when the other operand counts threads. */
const WARP_OPERANDS: Record<string, number[] | undefined> = {
  "%": [32],
  "/": [32],
  "*": [32],
  "+=": [32],
  "&": [31, -32],
  ">>": [5],
  "<<": [5],
  "<": [32],
  ">=": [32],
  "<=": [31],
  ">": [31],
  "==": [31],
  "!=": [31],
};

export const nativeWidth: Rule = {
  id: "warp-native-width",
  severity: "warning",
  summary: "With --warp native, reports each place that takes a warp to have 32 lanes",
  problem: "Shuffles and warpSize follow the hardware, which may have 64 lanes, while the constant stays 32.",
  advice: "Write it in terms of warpSize, or translate with --warp 32.",
  example: {
    cuda: "for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);",
    hip: "for (int d = warpSize / 2; d > 0; d /= 2) v += hipify::shfl_down_sync(0xffffffff, v, d);",
  },
  apply(file, out, options) {
    if (options.warp !== "native" || !file.surroundings.isCuda) return;
    reportConstants(file, out);
    reportShuffles(file, out);
    reportThreadArithmetic(file, out);
    for (const { array, distance } of exchangesIn(file)) {
      if (constantOf(file, distance) !== undefined || stepsThrough32(file, file.syntax.nodeAt(distance)))
        out.report(array, "these steps without a barrier are written for 32 lanes");
    }
  },
};

/** `#define WARP_SIZE 32` and its like, which host code may use as well. */
function reportConstants(file: AnalysedFile, out: RuleOutput): void {
  const { tokens } = file;
  for (const token of tokens.findAny(tokens.names.filter((name) => NAMES_WARP_SIZE.test(name)))) {
    if (!declaredKindAt(file, token)) continue;
    const definition = tokens.words({ first: token + 1, last: tokens.directiveOf(token)?.last ?? token + 5 }).join("");
    if (/^[=({]*(?:32|31|5|0x1f|0x20)u?[)}]*(?:$|[;,>])/i.test(definition))
      out.report(token, `${tokens.word(token)} is fixed for a warp of 32 lanes`);
  }
}

function reportShuffles(file: AnalysedFile, out: RuleOutput): void {
  for (const { name, token, operands } of warpCalls(file, SHUFFLES)) {
    const [, operand, width] = operands;
    const fixedWidth = constantOf(file, width);
    if (fixedWidth === 32) out.report(token, `this ${name} stays within 32 lanes`);
    else if (fixedWidth !== undefined || !operand) continue;
    else if (constantOf(file, operand) === 31) out.report(token, `this ${name} takes lane 31 for the last one`);
    else if (constantOf(file, operand) === 16 || stepsThrough32(file, operand))
      out.report(token, `the steps of this ${name} cover 32 lanes`);
  }
}

/** Whether a loop around a distance starts or ends it at a constant that suits 32 lanes. */
function stepsThrough32(file: AnalysedFile, distance: SyntaxNode): boolean {
  const names = new Set(distance.descendantsOfType("identifier").flatMap((name) => wordsOf(file, name)));
  const bounds = wordsOf(file, distance).includes("<<") ? [4, 5] : [16, 31, 32];
  const isBound = (name: SyntaxNode | undefined, bound: SyntaxNode | undefined): boolean =>
    names.has(wordsOf(file, name).join("")) && bounds.includes(constantOf(file, bound) ?? 0);
  return [...ancestorsOf(distance)].some((loop) => {
    if (!LOOPS.includes(loop.type)) return false;
    // A `while` loop's variable is set in the statement before it.
    const start = field(loop, "initializer") ?? loop.previousNamedSibling ?? undefined;
    const parts = [start, field(loop, "condition")].flatMap(
      (part) => part?.descendantsOfType(["init_declarator", "assignment_expression", "binary_expression"]) ?? [],
    );
    return parts.some((part) =>
      isBound(field(part, "declarator") ?? field(part, "left"), field(part, "value") ?? field(part, "right")),
    );
  });
}

function reportThreadArithmetic(file: AnalysedFile, out: RuleOutput): void {
  const hasWarpConstant = file.tokens.names.some((name) => /warp_?(?:size|sz)/i.test(name));
  // Where the file has a name for the warp size, a 32 under another name means something else.
  const mayMeanWarp = (constant: SyntaxNode): boolean =>
    !hasWarpConstant || wordsOf(file, constant).every((word) => !/^[a-z_]/i.test(word) || /warp|lane|^ws/i.test(word));
  for (const body of warpCodeIn(file)) {
    const lines = new Set<number>();
    for (const node of file.syntax.nodeAt(body).descendantsOfType(["binary_expression", "assignment_expression"])) {
      const constant = warpSizedOperand(file, node);
      if (!constant || !mayMeanWarp(constant)) continue;
      const line = file.text.lastIndexOf("\n", node.startIndex);
      const range = file.syntax.rangeOf(node);
      if (!lines.has(line))
        out.report(range, `${file.tokens.source(range).replace(/\s+/g, " ")} takes a warp to have 32 lanes`);
      lines.add(line);
    }
  }
}

/** The constant with which an operation counts threads in 32s. */
function warpSizedOperand(file: AnalysedFile, node: SyntaxNode): SyntaxNode | undefined {
  const operator = operatorOf(node);
  const constants = WARP_OPERANDS[operator];
  if (!constants) return undefined;
  const fits = (count: SyntaxNode | undefined, constant: SyntaxNode | undefined): boolean =>
    constants.includes(constantOf(file, constant) ?? 0) && evaluated(file, count).basis >= Basis.BlockSize;
  const [left, right] = [field(node, "left"), field(node, "right")];
  if (fits(left, right)) return right;
  return /^(?:[*&]|[=!]=)$/.test(operator) && fits(right, left) ? left : undefined;
}
