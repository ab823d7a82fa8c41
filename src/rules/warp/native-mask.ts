import type { AnalysedFile } from "../../model/analysed-file.js";
import { typeOfVariable } from "../../model/expression-types.js";
import { variableAt } from "../../model/names.js";
import { constantOf } from "../../model/values.js";
import { hasSpecifier, mentionsOf } from "../../model/variables.js";
import { calleeOf, contains, field, firstToken, operatorOf, wordsOf, writtenBy } from "../../parse/nodes.js";
import { isSameNode, type SyntaxNode } from "../../parse/tree.js";
import type { Rule } from "../rule.js";
import { MASK_MAKERS, namesEveryLane, takesMembers, WARP_FUNCTIONS, warpCalls } from "./intrinsics.js";

const WIDE_FUNCTION = /^__(?:popc|ffs|clz|brev)ll$/;
const DEEPEST_COPY = 4;

export const nativeMask: Rule = {
  id: "warp-native-mask",
  severity: "warning",
  summary: "With --warp native, reports lane masks that are kept or written as 32 bits",
  problem: "A wavefront may have 64 lanes. A 32-bit mask loses the upper half without a word from the compiler.",
  advice: "Use hipify::lane_mask with __popcll, __ffsll and 1ull << lane, or translate with --warp 32.",
  example: {
    cuda: "int count = __popc(__ballot_sync(0xffffffff, found));",
    hip: "int count = __popcll(hipify::ballot_sync(0xffffffff, found));",
  },
  apply(file, out, options) {
    if (options.warp !== "native") return;
    for (const call of warpCalls(file, WARP_FUNCTIONS)) {
      if (MASK_MAKERS.includes(call.name) && !keepsAllBits(file, call.node))
        out.report(
          call.token,
          `the result of ${call.name} has a bit for each of up to 64 lanes, and is used as 32 bits`,
        );
      if (call.members && namesEveryLane(file, call) === false) {
        const mask = wordsOf(file, call.members).join("");
        out.report(
          file.syntax.rangeOf(call.members),
          `the mask ${mask} picks lanes out of 32; it is repeated for lanes 32 to 63`,
        );
      }
    }
  },
};

/** Whether what happens to a mask is known to be right for 64 bits. */
function keepsAllBits(file: AnalysedFile, mask: SyntaxNode, depth = 0): boolean {
  const user = mask.parent;
  switch (user?.type) {
    case "expression_statement":
    case "condition_clause":
    case "do_statement":
    case "for_statement":
      return true;
    case "parenthesized_expression":
      return keepsAllBits(file, user, depth);
    case "conditional_expression":
      return contains(field(user, "condition"), mask) || keepsAllBits(file, user, depth);
    case "unary_expression":
      return operatorOf(user) === "!" || keepsAllBits(file, user, depth);
    case "binary_expression":
      return (
        /^(?:&&|\|\|)$/.test(operatorOf(user)) || (/^[=!]=$|^>$/.test(operatorOf(user)) && hasZeroOperand(file, user))
      );
    case "argument_list": {
      const callee = user.parent ? calleeOf(file, user.parent) : "";
      return WIDE_FUNCTION.test(callee) || (takesMembers(callee) && isSameNode(user.firstNamedChild, mask));
    }
    case "init_declarator":
    case "assignment_expression":
      return (
        isSameNode(writtenBy(user), mask) || (depth < DEEPEST_COPY && isWideVariable(file, writtenBy(user), depth))
      );
    default:
      return false;
  }
}

function hasZeroOperand(file: AnalysedFile, comparison: SyntaxNode): boolean {
  return comparison.namedChildren.some((operand) => constantOf(file, operand) === 0);
}

function isWideVariable(file: AnalysedFile, target: SyntaxNode | undefined, depth: number): boolean {
  const variable = target?.type === "identifier" ? variableAt(file, firstToken(file, target)) : undefined;
  if (variable?.home !== file) return false;
  if (!hasSpecifier(variable, "auto") && !/long$/.test(typeOfVariable(variable)?.name ?? "")) return false;
  const uses = mentionsOf(variable).filter((token) => token !== variable.token);
  return uses.every((token) => keepsAllBits(file, file.syntax.nodeAt(token), depth + 1));
}
