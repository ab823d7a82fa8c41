import type { AnalysedFile } from "../../facts/analysed-file.js";
import { callAt, isCloser, skipBack, templateOpen } from "../../scan/lists.js";
import { NONE, type Tokens } from "../../scan/tokens.js";
import { replace } from "../../text/edits.js";
import { supply } from "../names/targets.js";
import type { Rule, RuleOutput } from "../rule.js";

const HEADER = "warp_host.h";
const ATTRIBUTES = ["cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE"];
const GETTERS = ["cudaDeviceGetAttribute", "cuDeviceGetAttribute"];
const GETTER_TARGET = "hipifyDeviceGetAttribute";
const NOT_AN_OPERAND = /^(?:return|else|case|do|sizeof|throw|if|while|for|switch)$/;

export const hostSize: Rule = {
  id: "warp-host-size",
  severity: "note",
  summary: "Makes the device's warp size 32 on the host, as it is in the kernels",
  problem:
    "HIP reports 64 on most AMD GPUs, so launches and buffers would be sized for warps that the kernels do not have.",
  advice: "Nothing to do. With --warp native the hardware's size is kept.",
  example: { cuda: "warps = threads / prop.warpSize;", hip: "warps = threads / HIPIFY_WARP_SIZE_OF(prop);" },
  apply(file, out, options) {
    if (options.warp !== "32") return;
    for (const token of file.tokens.find("warpSize"))
      if (isDeviceProperty(file, token)) translateProperty(file, out, token);
    translateAttribute(file, out);
  },
};

/** No other struct of CUDA's has this member, so an owner of unknown type counts unless the project has one too. */
function isDeviceProperty(file: AnalysedFile, member: number): boolean {
  const { tokens, surroundings } = file;
  if (!tokens.isMember(member) || tokens.wordAfter(member) === "(") return false;
  const owner = file.ownerOf(member);
  if (owner) return /^(?:cudaDeviceProp|CUdevprop)/.test(owner.type);
  const hasOwnMember = surroundings.files.some(({ declarations }) =>
    declarations.some(({ name, visibility }) => name === "warpSize" && visibility.in === "named"),
  );
  return surroundings.isCuda && !surroundings.includesOnlyHip() && !hasOwnMember;
}

/** The first token of the postfix expression that ends at `last`, or NONE. */
function operandStart(tokens: Tokens, last: number): number {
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

function translateProperty({ tokens }: AnalysedFile, out: RuleOutput, member: number): void {
  const last = tokens.previous(tokens.previous(member));
  const first = operandStart(tokens, last);
  if (first === NONE || /^(?:[-+*/%&|^]|<<|>>)?=$|^\+\+$|^--$/.test(tokens.wordAfter(member))) return;
  const before = tokens.previous(first);
  if (tokens.word(before) === "&" && /^(?:[(,={]|return)$/.test(tokens.wordBefore(before))) {
    reportUnchanged(out, member, "the warp size behind this pointer is the hardware's, while the kernels' is 32");
    return;
  }
  out.edit(replace(tokens.span({ first, last: member }), "HIPIFY_WARP_SIZE_OF(", tokens.span({ first, last }), ")"));
  out.needs(HEADER, member);
  out.report(member, "the warp size is 32 here, as in the kernels");
}

/** Sends every query that may be for the warp size through the support header. */
function translateAttribute(file: AnalysedFile, out: RuleOutput): void {
  const { tokens } = file;
  const attributes = file.referencesTo(ATTRIBUTES).filter(({ first }) => tokens.wordBefore(first) !== "case");
  if (attributes.length === 0) return;
  const queries = file.referencesTo(GETTERS).flatMap((getter) => {
    const attribute = callAt(tokens, getter.last)?.args[1];
    return attribute ? [{ getter, attribute }] : [];
  });
  const indirect = attributes.filter(
    ({ first }) => !queries.some(({ attribute }) => attribute.first <= first && first <= attribute.last),
  );
  const open = queries.filter(({ attribute }) => file.referenceAt(attribute.last)?.entry.kind !== "constant");
  for (const query of queries) {
    const isDirect = tokens.words(query.attribute).some((word) => ATTRIBUTES.includes(word));
    if (!isDirect && !(indirect.length > 0 && open.includes(query))) continue;
    supply(file, out, query.getter, GETTER_TARGET, HEADER);
    out.report(query.getter, "this query gives a warp size of 32, as in the kernels");
  }
  if (open.length > 0) return;
  for (const { first } of indirect)
    reportUnchanged(
      out,
      first,
      "a query elsewhere gives the hardware's warp size for this attribute, while the kernels' is 32",
    );
}

function reportUnchanged(out: RuleOutput, token: number, message: string): void {
  out.report(token, message, { severity: "warning", advice: "Use 32 wherever the value sizes a launch or a buffer." });
}
