import type { VersionChoice } from "../../facts/version-choice.js";
import { type Assumption, type Pass, underHipcc, underNvcc } from "../../facts/worlds.js";
import { VERSION_MACROS } from "../../mappings/macros.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { type Condition, evaluate, leavesOf, type MacroValues } from "../../parse/condition.js";
import type { Directive } from "../../scan/directives.js";
import type { Tokens } from "../../scan/tokens.js";
import { type Edit, replace, wrap } from "../../text/edits.js";
import type { Rule, RuleOutput } from "../rule.js";
import { alsoDefined, ON_AMD, settledOnAmd, settledWhere } from "./settled-test.js";

const ON_DEVICE = "defined(__HIP_DEVICE_COMPILE__)";
const LOGICAL = /^(?:&&|\|\||!|\()$/;

export const versionTest: Rule = {
  id: "version-test",
  severity: "note",
  summary: "Keeps tests of __CUDA_ARCH__ and of toolkit versions choosing a branch that works",
  problem: "hipcc reads these macros as 0, so it would take the oldest branch, or the host's on the device.",
  advice: "Where a branch is passed over, port it by hand if you need it, and change the test.",
  example: {
    cuda: "#if CUDART_VERSION >= 11020",
    hip: "#if defined(__HIP_PLATFORM_AMD__) || (CUDART_VERSION >= 11020)",
  },
  keepCuda: "for-both",
  apply(file, out, { keepCuda }) {
    for (const choice of file.branches.choices) {
      const { branches, conditions } = choice.chain;
      if (file.branches.isLeftAlone(branches[0]?.opener.first ?? 0)) continue;
      for (const [index, { opener }] of branches.entries()) {
        const condition = conditions[index];
        if (condition) rewriteCondition(file.tokens, opener, condition, choice.assumption, out, keepCuda);
      }
      reportChoice(file, choice, out);
    }
  },
};

function isVersion(leaf: Condition): leaf is Extract<Condition, { name: string }> {
  return "name" in leaf && VERSION_MACROS.has(leaf.name);
}

function rewriteCondition(
  tokens: Tokens,
  opener: Directive,
  root: Condition,
  assumption: Assumption,
  out: RuleOutput,
  keepCuda: boolean,
): void {
  const visit = (condition: Condition, isTruth: boolean): void => {
    const leaves = leavesOf(condition);
    if (!leaves.some(isVersion)) return;
    if (isTruth && leaves.every((leaf) => isVersion(leaf) || leaf.kind === "number")) {
      out.edit(...rewriteTest(tokens, opener, condition, assumption, keepCuda));
    } else if (condition.kind === "operation") {
      const { operator, operands } = condition;
      for (const operand of operands) visit(operand, operator === "(" ? isTruth : LOGICAL.test(operator));
    } else if (isVersion(condition)) out.edit(...asValue(tokens, condition, keepCuda));
  };
  visit(root, true);
  for (const { name, token } of leavesOf(root).filter(isVersion)) {
    out.own(token);
    out.count({ name, category: "define", api: "CUDA RT API", converted: true });
  }
}

/** A version that is compared with something unknown, such as a macro of the project's. */
function asValue(tokens: Tokens, leaf: Extract<Condition, { name: string }>, keepCuda: boolean): Edit[] {
  const { assume, hip, deviceOnly } = VERSION_MACROS.get(leaf.name) ?? { assume: 0, hip: "" };
  const onAmd = deviceOnly ? ON_DEVICE : ON_AMD;
  if (leaf.kind === "defined")
    return keepCuda ? alsoDefined(tokens, leaf.token, onAmd) : [replace(tokens.span(leaf.token), hip)];
  // On AMD the macro itself counts as 0, and on NVIDIA the product does.
  const span = tokens.span(leaf);
  return [
    deviceOnly && !keepCuda ? replace(span, `(${assume} * ${onAmd})`) : wrap(span, "(", ` + ${assume} * ${onAmd})`),
  ];
}

function truthUnder(test: Condition, world: (pass: Pass) => MacroValues): "both" | "neither" | Pass {
  const [device, host] = [evaluate(test, world("device")), evaluate(test, world("host"))];
  if (device) return host ? "both" : "device";
  return host ? "host" : "neither";
}

function withoutNegation(test: Condition): Condition {
  const isWrapper = test.kind === "operation" && (test.operator === "!" || test.operator === "(");
  return isWrapper ? withoutNegation(test.operands[0] as Condition) : test;
}

function rewriteTest(
  tokens: Tokens,
  opener: Directive,
  test: Condition,
  assumption: Assumption,
  keepCuda: boolean,
): Edit[] {
  const wanted = truthUnder(test, (pass) => underNvcc(pass, assumption));
  const core = withoutNegation(test);
  if (core.kind === "defined" && assumption.get(core.name) !== null) return asValue(tokens, core, keepCuda);
  // A branch that was passed over on purpose is marked so, or a second run would weigh it again.
  if (wanted === truthUnder(test, underHipcc) && assumption.size === 0) return [];
  const span = tokens.span(test);
  if (wanted === "both" || wanted === "neither") return settledOnAmd(tokens, opener, test, wanted === "both");
  const onAmd = wanted === "host" ? `!${ON_DEVICE}` : ON_DEVICE;
  if (!keepCuda) return [replace(span, onAmd)];
  // hipcc's host pass mostly judges the test as nvcc's does.
  if (!!evaluate(test, underHipcc("host")) === (wanted === "host"))
    return settledWhere(ON_DEVICE, tokens, opener, test, wanted === "device");
  return [wrap(span, `(${ON_AMD} ? ${onAmd} : (`, "))")];
}

function reportChoice({ tokens }: AnalysedFile, { chain, obstacle, losesCode }: VersionChoice, out: RuleOutput): void {
  const opener = chain.branches[0]?.opener;
  if (!obstacle || !opener) return;
  const cause = obstacle.isPtx ? "inline PTX" : tokens.word(obstacle.token);
  if (losesCode) out.report(opener, `the code that needs ${cause} is left out on AMD`, { severity: "warning" });
  else out.report(opener, `the branch without ${cause} is selected on AMD`);
}
