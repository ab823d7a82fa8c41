// Loads, stores and atomics through generic and global pointers.

import type { InstructionSet, Step, Translator } from "../step.js";
import type { Operand } from "../syntax.js";
import { Unsupported } from "../unsupported.js";
import { call, helper, isInteger, spell, type Type, U64, unsigned, type Value } from "../values.js";
import { fenceFor, takeScope } from "./synchronize.js";

const CACHE_HINT = /^(?:weak|nc|ca|cs|lu|wb|L1|L2|L[12]::(?:evict_\w+|no_allocate|\d+B))$/;

function requireGlobal(step: Step): void {
  const space = step.take("shared", "shared::cta", "shared::cluster", "local", "const", "param");
  if (space) {
    throw new Unsupported(
      `its address is an offset into NVIDIA's .${space} window`,
      "Keep a C++ pointer in place of the offset, and access the memory through it.",
    );
  }
  step.take("global");
}

interface Ordering {
  /** Other threads are meant to see the access, or to have written what it reads. */
  coherent: boolean;
  system: boolean;
  fenceBefore: () => void;
  fenceAfter: () => void;
}

function takeOrdering(step: Step): Ordering {
  requireGlobal(step);
  step.ignore(CACHE_HINT);
  const scope = takeScope(step);
  // Code that passes data between blocks relies on .cg, .cv and .wt going past the first cache.
  const order = step.take("volatile", "relaxed", "acquire", "release", "acq_rel", "cg", "cv", "wt");
  const fenceIf = (wanted: string) => () => {
    if (order === wanted || order === "acq_rel") step.run(fenceFor(scope));
  };
  return { coherent: !!order, system: scope === "sys", fenceBefore: fenceIf("release"), fenceAfter: fenceIf("acquire") };
}

/** The registers that a load or store moves, and the C++ type of all of them together. */
function payload(step: Step, position: number): { items: Operand[]; spelled: string } {
  const operand = step.operand(position);
  const items = operand.kind === "vector" ? operand.items : [operand];
  const vector = step.take("v2", "v4");
  if (items.length !== Number(vector?.slice(1) ?? 1)) throw new Unsupported("this vector length is not translated");
  return { items, spelled: vector ? `hipify::ptx::${vector}<${spell(step.type())}>` : spell(step.type()) };
}

const load: Translator = (step) => {
  const { coherent, fenceAfter } = takeOrdering(step);
  const { items, spelled } = payload(step, 0);
  const loaded = helper(`${coherent ? "load_volatile" : "load"}<${spelled}>`, [step.address(1)], step.type());
  const kept = items.length > 1 ? step.keep(loaded, "loaded") : undefined;
  for (const [index, item] of items.entries()) {
    step.write(item, kept ? { text: `${kept.text}.at[${index}]`, type: kept.type } : loaded);
  }
  fenceAfter();
};

const store: Translator = (step) => {
  const { coherent, fenceBefore } = takeOrdering(step);
  const { items, spelled } = payload(step, 1);
  const type = step.type();
  const name = `${coherent ? "store_volatile" : "store"}<${spell(type)}>`;
  const values = items.map((item) => step.pass(item, type));
  if (spelled === "bool") throw new Unsupported("a predicate cannot be stored");
  fenceBefore();
  step.run(helper(name, [step.address(0), ...values], type));
};

const ATOMICS = {
  add: "atomicAdd",
  exch: "atomicExch",
  cas: "atomicCAS",
  min: "atomicMin",
  max: "atomicMax",
  and: "atomicAnd",
  or: "atomicOr",
  xor: "atomicXor",
  inc: "atomicInc",
  dec: "atomicDec",
};

/** HIP overloads its atomics on `long long`, which `int64_t` need not be. */
function atomicType(type: Type): string {
  return isInteger(type) && type.bits === 64 ? `${type.kind === "unsigned" ? "unsigned " : ""}long long` : spell(type);
}

const atomic: Translator = (step) => {
  const { system, fenceBefore, fenceAfter } = takeOrdering(step);
  const operation = step.require(...(Object.keys(ATOMICS) as (keyof typeof ATOMICS)[]));
  if (!/^[busf](?:32|64)$/.test(step.types[0] ?? "")) throw new Unsupported("only 32-bit and 64-bit atomics are translated");
  if (system && (operation === "inc" || operation === "dec")) throw new Unsupported("HIP lacks it at system scope");
  const type = operation === "add" && step.type().kind === "signed" ? unsigned(step.type().bits) : step.type();
  const first = step.opcode === "atom" ? 1 : 0;
  const sources = (operation === "cas" ? [1, 2] : [1]).map((offset): Value | string => {
    const value = step.read(first + offset, type);
    return atomicType(type) === spell(type) ? value : `(${atomicType(type)})(${value.text})`;
  });
  const pointer = helper(`pointer_to<${atomicType(type)}>`, [step.address(first)], U64);
  const result = call(`::${ATOMICS[operation]}${system ? "_system" : ""}`, [pointer, ...sources], type);
  const target = first === 1 ? step.operand(0) : undefined;
  fenceBefore();
  if (!target || (target.kind === "name" && target.name === "_")) step.run(result);
  else step.write(target, result);
  fenceAfter();
};

const prefetch: Translator = (step) => {
  requireGlobal(step);
  step.ignore(CACHE_HINT);
  step.run(helper("prefetch", [step.address(0)], U64));
};

/** A global address is the generic one, on AMD GPUs as on NVIDIA's. */
const cvta: Translator = (step) => {
  requireGlobal(step);
  step.take("to");
  step.write(0, step.pass(1, step.type()));
};

export const memoryInstructions: InstructionSet = {
  ld: load,
  ldu: load,
  st: store,
  atom: atomic,
  red: atomic,
  prefetch,
  prefetchu: prefetch,
  cvta,
};
