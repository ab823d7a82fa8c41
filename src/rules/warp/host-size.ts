import type { AnalysedFile } from "../../model/analysed-file.js";
import { ownerTypeOf } from "../../model/expression-types.js";
import { declaredAs } from "../../model/names.js";
import { callAt } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import { replace } from "../../text/edits.js";
import type { Definition } from "../names/definition.js";
import { supplyEverywhere } from "../names/targets.js";
import type { Rule, RuleOutput } from "../rule.js";

const HEADER = "warp_host.h";
const ATTRIBUTES = ["cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE"];
const PROPERTIES = ["cudaDeviceProp", "CUdevprop", "CUdevprop_st", "CUdevprop_v1"];
const GETTERS = ["cudaDeviceGetAttribute", "cuDeviceGetAttribute"];
/** Where the project keeps CUDA's names, the properties themselves say 32. */
const WARP_SIZE_PROPERTY: Definition = {
  name: "cudaGetDeviceProperties",
  target: "hipifyGetDeviceProperties",
  kind: "function",
  table: "runtime",
  support: HEADER,
  overrides: true,
};
const GETTER_TARGET = "hipifyDeviceGetAttribute";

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
  const owner = ownerTypeOf(file, member);
  if (owner?.meanings.length) return file.isCudaType(owner, PROPERTIES);
  const hasOwnMember = declaredAs(file, "warpSize").some(({ classNames }) => classNames);
  return surroundings.isCuda && !file.dialect.isHip && !hasOwnMember;
}

function translateProperty({ tokens, outline }: AnalysedFile, out: RuleOutput, member: number): void {
  const last = tokens.previous(tokens.previous(member));
  const { first } = outline.operandEndingAt(last);
  if (first === NONE || /^(?:[-+*/%&|^]|<<|>>)?=$|^\+\+$|^--$/.test(tokens.wordAfter(member))) return;
  const before = tokens.previous(first);
  if (tokens.word(before) === "&" && /^(?:[(,={]|return)$/.test(tokens.wordBefore(before))) {
    reportUnchanged(out, member, "the warp size behind this pointer is the hardware's, while the kernels' is 32");
    return;
  }
  const site = { first: member, last: member };
  out.define(
    site,
    () => WARP_SIZE_PROPERTY,
    () => {
      out.edit(
        replace(tokens.span({ first, last: member }), "HIPIFY_WARP_SIZE_OF(", tokens.span({ first, last }), ")"),
      );
      out.needs(HEADER, member);
    },
  );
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
    supplyEverywhere(file, out, query.getter, GETTER_TARGET, HEADER);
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
