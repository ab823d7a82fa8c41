// What the macros are under each compiler, and which branches of a chain that leaves possible.
import { COMPILER_MACROS, VERSION_MACROS } from "../mappings/macros.js";
import { type Condition, evaluate, type MacroValues, parseCondition } from "../parse/condition.js";
import type { Branch, Chain } from "../scan/directives.js";
import type { Tokens } from "../scan/tokens.js";

export type Pass = "device" | "host";

/** Version macros whose tests are judged by another value than the table's. Null stands for undefined. */
export type Assumption = ReadonlyMap<string, number | null>;

/** Set by a compiler or by HIP's headers, and so certain, unlike a project's own switch such as USE_HIP. */
const ON_AMD = /^__(?:HIP|HIPCC|HIP_PLATFORM_(?:AMD|HCC)|HCC|AMDGCN|AMDGPU|HIP_DEVICE_COMPILE)__$/;
const HIP_ON_NVIDIA = /^__HIP_PLATFORM_(?:NVIDIA|NVCC)__$/;
const IN_DEVICE_PASS = /^__(?:AMDGCN|AMDGPU|HIP_DEVICE_COMPILE)__$/;
const ALWAYS_UNDER_NVCC = /^__(?:CUDACC|NVCC)__$/;
const PROJECT_SWITCH = /(?:^|_)(?:HIP|ROCM)(?:_|$)/;

export function isHipMacro(name: string): boolean {
  return ON_AMD.test(name) || HIP_ON_NVIDIA.test(name);
}

/** False for most macros, of which every compiler knows equally little. */
export function differsByCompiler(name: string): boolean {
  return name.startsWith("__") || VERSION_MACROS.has(name) || PROJECT_SWITCH.test(name);
}

/** hipcc on a file as it stands. */
export function underHipcc(pass: Pass): MacroValues {
  return (name) => {
    if (ON_AMD.test(name)) return pass === "host" && IN_DEVICE_PASS.test(name) ? null : 1;
    return HIP_ON_NVIDIA.test(name) || COMPILER_MACROS.has(name) || VERSION_MACROS.has(name) ? null : undefined;
  };
}

/** nvcc on the original, which is also what the translated tests are to select. */
export function underNvcc(pass: Pass, assumption?: Assumption): MacroValues {
  return (name) => {
    const version = VERSION_MACROS.get(name);
    if (!version) return ON_AMD.test(name) ? null : ALWAYS_UNDER_NVCC.test(name) ? 1 : undefined;
    if (version.deviceOnly && pass === "host") return null;
    return assumption?.has(name) ? assumption.get(name) : version.assume;
  };
}

/** The same, where the file may also go to a plain host compiler. */
export function underAnyCompiler(pass: Pass, assumption?: Assumption): MacroValues {
  const values = underNvcc(pass, assumption);
  return (name) => (ALWAYS_UNDER_NVCC.test(name) ? undefined : values(name));
}

export function withProjectSwitchesOff(name: string): null | undefined {
  return PROJECT_SWITCH.test(name) && !/_(?:H|HPP|CUH|HH)_*$/.test(name) ? null : undefined;
}

export interface ParsedChain extends Chain {
  conditions: (Condition | undefined)[];
}

export function parseChain(tokens: Tokens, chain: Chain): ParsedChain {
  const { branches, parent, closer } = chain;
  return { branches, parent, closer, conditions: branches.map(({ opener }) => parseCondition(tokens, opener)) };
}

/** The branches that may be taken in any of the worlds. */
export function possibleBranches({ branches, conditions }: ParsedChain, ...worlds: MacroValues[]): Branch[] {
  const possible = new Set<Branch>();
  for (const values of worlds) {
    for (const [index, branch] of branches.entries()) {
      const condition = conditions[index];
      const value = condition ? evaluate(condition, values) : 1;
      if (value !== 0) possible.add(branch);
      if (value) break;
    }
  }
  return [...possible];
}
