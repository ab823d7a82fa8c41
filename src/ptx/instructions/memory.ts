// Loads, stores and atomics on generic, global and shared addresses.

import type { InstructionSet, Step, Translator } from "../step.js";
import type { Operand } from "../syntax.js";
import { Unsupported } from "../unsupported.js";
import { call, helper, isInteger, PREDICATE, spell, type Type, U32, U64, unsigned, type Value } from "../values.js";
import { fenceFor, takeScope } from "./synchronize.js";

const CACHE_HINT = /^(?:weak|ca|cs|lu|wb|L1|L2|L[12]::(?:evict_\w+|no_allocate|\d+B))$/;

/** Whether addresses are offsets into shared memory. A global address is the generic one, on AMD GPUs as on NVIDIA's. */
function takeShared(step: Step): boolean {
  const space = step.take("shared::cluster", "local", "const", "param");
  if (space) {
    throw new Unsupported(
      `its address is an offset into NVIDIA's .${space} window`,
      "Keep a C++ pointer in place of the offset, and access the memory through it.",
    );
  }
  // A copy names both spaces, that of its destination first.
  return (step.take("shared", "shared::cta", "global") ?? "global") !== "global";
}

const fromShared = (offset: Value): Value =>
  call("uint64_t", [call("hipify::cvta_shared_to_generic", [offset], U64)], U64);

export const asPointer = (address: Value): Value => helper("pointer_to<void>", [address], U64);

export function address(step: Step, position: number): Value {
  return takeShared(step) ? fromShared(step.address(position, U32)) : step.address(position, U64);
}

interface Ordering {
  /** Other threads are meant to see the access, or to have written what it reads. */
  coherent: boolean;
  system: boolean;
  fenceBefore: () => void;
  fenceAfter: () => void;
}

function takeOrdering(step: Step): Ordering {
  step.ignore(CACHE_HINT);
  const scope = takeScope(step);
  // Code that passes data between blocks relies on .cg, .cv and .wt going past the first cache.
  const order = step.take("volatile", "relaxed", "acquire", "release", "acq_rel", "cg", "cv", "wt");
  const fenceIf = (wanted: string) => () => {
    if (order === wanted || order === "acq_rel") step.run(fenceFor(scope));
  };
  return {
    coherent: !!order,
    system: scope === "sys",
    fenceBefore: fenceIf("release"),
    fenceAfter: fenceIf("acquire"),
  };
}

/** The registers that a load or store moves, and the C++ type of all of them together. */
function payload(step: Step, position: number): { items: Operand[]; spelled: string } {
  const operand = step.operand(position);
  const items = operand.kind === "vector" ? operand.items : [operand];
  const vector = step.take("v2", "v4");
  if (items.length !== Number(vector?.slice(1) ?? 1) || items.length * step.type().bits > 128) {
    throw new Unsupported("this vector length is not translated");
  }
  return { items, spelled: vector ? `hipify::ptx::${vector}<${spell(step.type())}>` : spell(step.type()) };
}

const load: Translator = (step) => {
  const readOnly = step.take("nc") !== undefined || step.opcode === "ldu";
  const { coherent, fenceAfter } = takeOrdering(step);
  const { items, spelled } = payload(step, 0);
  // The compiler repeats a volatile asm statement in a loop, and programs wait on memory that way.
  const repeats = coherent || (step.frame.statement.isVolatile && !readOnly);
  const loaded = helper(`${repeats ? "load_volatile" : "load"}<${spelled}>`, [address(step, 1)], step.type());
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
  step.run(helper(name, [address(step, 0), ...values], type));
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
  if (!/^[busf](?:32|64)$/.test(step.types[0] ?? ""))
    throw new Unsupported("only 32-bit and 64-bit atomics are translated");
  if (system && (operation === "inc" || operation === "dec")) throw new Unsupported("HIP lacks it at system scope");
  const type = operation === "add" && step.type().kind === "signed" ? unsigned(step.type().bits) : step.type();
  const first = step.opcode === "atom" ? 1 : 0;
  const sources = (operation === "cas" ? [1, 2] : [1]).map((offset): Value | string => {
    const value = step.read(first + offset, type);
    return atomicType(type) === spell(type) ? value : `(${atomicType(type)})(${value.text})`;
  });
  const pointer = helper(`pointer_to<${atomicType(type)}>`, [address(step, first)], U64);
  const result = call(`::${ATOMICS[operation]}${system ? "_system" : ""}`, [pointer, ...sources], type);
  const target = first === 1 ? step.operand(0) : undefined;
  fenceBefore();
  if (!target || (target.kind === "name" && target.name === "_")) step.run(result);
  else step.write(target, result);
  fenceAfter();
};

const prefetch: Translator = (step) => {
  step.ignore(CACHE_HINT);
  step.run(helper("prefetch", [address(step, 0)], U64));
};

const cvta: Translator = (step) => {
  const [shared, toSpace] = [takeShared(step), step.take("to")];
  if (step.type().bits !== 64) throw new Unsupported("its address is not a 64-bit pointer");
  if (!shared) step.write(0, step.pass(1, U64));
  else if (toSpace) step.write(0, call("hipify::cvta_generic_to_shared", [asPointer(step.pass(1, U64))], U64));
  else step.write(0, fromShared(step.read(1, U64)));
};

const SPACE_TESTS = { global: "isGlobal", shared: "isShared", local: "isLocal" };

const isspacep: Translator = (step) => {
  const test = SPACE_TESTS[step.require("global", "shared", "local")];
  step.write(0, call("bool", [call(`hipify::${test}`, [asPointer(step.pass(1, U64))], U32)], PREDICATE));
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
  isspacep,
};
