// Decides whether an argument of a CUDA parameter's type is accepted by a ROCm parameter.
import { type CType, type Declarations, resolveAlias } from "../read/model.js";

export type Fit = "same" | "cast" | "differs";

const STANDARD_TYPES: Record<string, string> = {
  size_t: "unsigned long",
  int8_t: "signed char",
  int32_t: "int",
  int64_t: "long",
  uint8_t: "unsigned char",
  uint16_t: "unsigned short",
  uint32_t: "unsigned int",
  uint64_t: "unsigned long",
};

/** Follows typedefs until `stop` accepts the base, or none is left. */
export function expand(type: CType, all: Declarations, stop: (base: string) => boolean = () => false): CType {
  if (stop(type.base)) return type;
  const found = resolveAlias(all, type.base);
  const next = found?.underlying;
  if (!next || next.base === found.name)
    return { ...type, base: STANDARD_TYPES[type.base] ?? found?.name ?? type.base };
  const joint = Boolean(next.consts.at(-1) || type.consts[0]);
  return expand(
    { ...type, base: next.base, consts: [...next.consts.slice(0, -1), joint, ...type.consts.slice(1)] },
    all,
    stop,
  );
}

/** In bytes, for integers and enums. */
function integerWidth(base: string, all: Declarations): number | undefined {
  if (all.get(base)?.enumerators) return 4;
  const last = base.split(" ").at(-1) ?? "";
  return { bool: 1, char: 1, short: 2, int: 4, long: 8 }[last];
}

/** C++ adds const at a level only if every level above it is const too. */
function keepsConst(from: boolean[], to: boolean[]): boolean {
  return from.slice(0, -1).every((isConst, level) => {
    return isConst === to[level] || (!isConst && to.slice(level + 1, -1).every(Boolean));
  });
}

function valueFit(from: string, to: string, all: Declarations): Fit {
  if (from === to || (from === "float" && to === "double")) return "same";
  if (!integerWidth(from, all) || !integerWidth(to, all)) return "differs";
  if (!all.get(to)?.enumerators) return "same";
  return all.get(from)?.enumerators ? "differs" : "cast";
}

/** Both types are in ROCm's names. */
export function fit(argument: CType, parameter: CType, all: Declarations): Fit {
  const [from, to] = [expand(argument, all), expand(parameter, all)];
  const [fromDepth, toDepth] = [from.consts.length - 1, to.consts.length - 1];
  if (fromDepth === 0 || toDepth === 0) return fromDepth === toDepth ? valueFit(from.base, to.base, all) : "differs";
  if (to.base === "void" && toDepth === 1) {
    const isHandle = parameter.consts.length === 1 && argument.consts.length === 1;
    if (isHandle && from.base !== "void") return "differs";
    return from.consts.at(-2) && !to.consts[0] ? "cast" : "same";
  }
  if (fromDepth !== toDepth) return "differs";
  if (from.base === to.base) return keepsConst(from.consts, to.consts) ? "same" : "cast";
  const width = integerWidth(from.base, all);
  const twoEnums = all.get(from.base)?.enumerators && all.get(to.base)?.enumerators;
  return width && width === integerWidth(to.base, all) && !twoEnums ? "cast" : "differs";
}
