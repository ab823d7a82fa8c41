// A project's own `bind(C)` interfaces to CUDA's libraries. Each is led to a function that converts its arguments.

import { fortranModules } from "../../mappings/fortran.js";
import { lookUp } from "../../mappings/read.js";
import { loadTable, Names } from "../../mappings/tables.js";
import { bindingOf } from "../device/names.js";
import { kindValue } from "../model/kinds.js";
import type { Lookup } from "../model/lookup.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { statementOf, Untranslatable } from "../syntax/statement.js";
import { isPlainTwin, legacyBlas } from "./names.js";

export interface Binding {
  name: string;
  /** The first of NVIDIA's modules that has its table. */
  module: string;
  symbol: string;
  /** In C++. */
  definition: string;
  caveat?: string;
}

/** The symbol spells the arguments, since two interfaces may declare one function differently. */
const SYMBOL = /^hipify_c_(\w+?)__([a-z]+)$/;
const C_TYPES: Record<string, string> = {
  v: "void",
  c: "char",
  i: "int",
  l: "long",
  f: "float",
  d: "double",
  p: "void *",
};
const VALUES: Record<string, string> = { "integer 4": "i", "integer 8": "l", "real 4": "f", "real 8": "d" };
const WITH_EVENT: Record<string, string> = { nvtxRangePushEx: "hipify_range_push_event" };

/** Undefined for an interface to anything else. It reads a ported interface too. */
export function bindingIn(body: FortranScope, lookup: Lookup): Binding | undefined {
  const bound = body.isInterfaceBody && !body.runsOnDevice ? bindingOf(body) : undefined;
  const [, name = bound ?? "", ported] = SYMBOL.exec(bound ?? "") ?? [];
  if (!/^(?:cu[a-zA-Z]|nvtx|nccl)/.test(name)) return undefined;
  const entry = Names.under([]).get(name);
  if (!entry || entry.guessed) return undefined;
  const module = Object.entries(fortranModules()).find(([, { tables }]) => tables[0] === entry.table)?.[0];
  const plain = loadTable(entry.table).names[name];
  const legacy = name.endsWith("_v2") ? undefined : legacyBlas(name);
  const hip = lookUp(WITH_EVENT, name) ?? legacy ?? (isPlainTwin(plain) ? plain?.hip : undefined);
  if (!module || !hip)
    throw new Untranslatable(
      `${name} has no HIP function with the same arguments`,
      "Call HIP's function from a C++ source, and bind to that.",
    );
  const { heading } = body;
  const codes =
    ported ??
    [heading?.result, ...(heading?.dummies ?? [])]
      .map((word, index) => (word ? codeOf(body.own(word), index === 0, name, lookup) : "v"))
      .join("");
  const [result = "void", ...types] = [...codes].map((code) => C_TYPES[code]);
  const call = `${hip}(${types.map((_, index) => `fortran::passed(a${index})`).join(", ")})`;
  const symbol = `hipify_c_${name}__${codes}`;
  const action = result === "void" ? `(void)${call};` : `return (${result})fortran::to_cuda(${call});`;
  return {
    name,
    module,
    symbol,
    caveat: plain?.caveat,
    definition: `extern "C" ${result} ${symbol}(${types.map((type, index) => `${type} a${index}`).join(", ")}) { ${action} }`,
  };
}

function codeOf(dummy: FortranName | undefined, isResult: boolean, callee: string, lookup: Lookup): string {
  const type = dummy && lookup.typeOf(dummy);
  if (!dummy || !type) throw new Untranslatable(`an argument of ${callee} has no type`);
  const components = lookup.componentsOf({ type, home: dummy.scope })?.ownNames() ?? [];
  if (components.length > 1 && !lookUp(WITH_EVENT, callee))
    throw new Untranslatable(
      `${type.text} has the layout of CUDA's struct, which HIP's need not have`,
      "Use the module cudafor, or bind to a C++ function of your own.",
    );
  if (!isResult && !dummy.attributes.has("value")) return "p";
  if (type.base === "type") return components[0] ? codeOf(components[0], true, callee, lookup) : "p";
  const kind = type.kind ? kindValue(type.kind, lookup, { scope: dummy.scope, statement: statementOf("") }) : 4;
  const code = type.base === "character" ? "c" : VALUES[`${type.base} ${kind}`];
  if (!code)
    throw new Untranslatable(
      `${type.text} is not translated as a value for ${callee}`,
      "Name its kind with iso_c_binding.",
    );
  return code;
}
