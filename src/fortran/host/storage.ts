// How the host holds a variable that lies in one of the GPU's memories: as a pointer, which keeps bounds and sections.
import { lookUp } from "../../mappings/read.js";
import { registeredName } from "../device/names.js";
import type { FortranPort } from "../file-port.js";
import { isModuleData } from "../model/device-needs.js";
import type { FortranName, Memory } from "../model/scope.js";
import { isDummy, isDynamic, isIn } from "../model/scope.js";
import type { Expression } from "../syntax/expression.js";

export function becomesPointer(name: FortranName): boolean {
  if (name.kind !== "variable" || name.selector || name.address || name.memories.length === 0) return false;
  if (name.attributes.has("allocatable")) return true;
  return !isDynamic(name) && !isDummy(name) && isIn(name, "device", "managed", "constant");
}

/** Whether it keeps its memory between calls. */
export function isSaved({ scope, attributes, initial }: FortranName): boolean {
  const savesAll = (): boolean => scope.statements.some(({ kind, text }) => kind === "code" && /^save$/i.test(text));
  return /^(?:module|program)$/.test(scope.kind) || attributes.has("save") || !!initial || savesAll();
}

export function integerList(items: string[]): string {
  return `[integer(8) :: ${items.join(", ")}]`;
}

export interface Shape {
  /** An array of extents. Absent for a scalar. */
  extents?: string;
  lowers?: string[];
}

export function shapeOf(dimensions: Expression[] | undefined, textOf: (part: Expression) => string): Shape {
  if (!dimensions) return {};
  const lowers = dimensions.map((one) => (one.kind === "range" && one.from ? textOf(one.from) : "1"));
  const extents = dimensions.map((one, index) => {
    const upper = textOf(one.kind === "range" && one.to ? one.to : one);
    return lowers[index] === "1" ? upper : `${upper} - (${lowers[index]}) + 1`;
  });
  return { extents: integerList(extents), lowers: lowers.every((one) => one === "1") ? undefined : lowers };
}

function pointingAt(address: string, variable: string, { extents, lowers }: Shape): string[] {
  const shifted = lowers ? [`${variable}(${lowers.map((one) => `${one}:`).join(", ")}) => ${variable}`] : [];
  return [`call c_f_pointer(${[address, variable, extents].filter(Boolean).join(", ")})`, ...shifted];
}

export function allocation(variable: string, memory: Memory, shape: Shape, status?: string): string[] {
  const allocator = memory === "managed" || memory === "pinned" ? memory : "device";
  const args = [`storage_size(${variable})`, shape.extents, status && `stat=${status}`].filter(Boolean);
  return pointingAt(`hipify_${allocator}(${args.join(", ")})`, variable, shape);
}

export function release(variable: string): string[] {
  return [`call hipify_free(${variable})`, `nullify(${variable})`];
}

/** Each GPU has its own copy of a module's variable, so the pointer is set where it is used. */
export function binding(variable: string, name: FortranName): string[] {
  const symbol = `"${registeredName(name)}"`;
  const { dimensions } = name;
  const hasLowers = dimensions?.some(({ kind }) => kind === "range");
  return pointingAt(`hipify_symbol(${symbol})`, variable, {
    extents: dimensions && `hipify_shape(${symbol}, ${dimensions.length})`,
    lowers: hasLowers ? dimensions?.map((_, index) => `hipify_lower(${symbol}, ${index + 1})`) : undefined,
  });
}

/** Tells device code where a module's array is now. */
export function publication(variable: string, name: FortranName, { sources }: FortranPort): string[] {
  const isRead = isModuleData(name) && name.dimensions && sources.deviceNeeds.names.has(name);
  return isRead ? [`call hipify_publish("${registeredName(name)}", ${variable}, lbound(${variable}, kind=8))`] : [];
}

/** The value in the type of the variable. */
export function converted(value: string, variable: string, base: string | undefined): string {
  const conversion = lookUp({ integer: "int", real: "real", complex: "cmplx", logical: "logical" }, base ?? "");
  return conversion ? `${conversion}(${value}, kind=kind(${variable}))` : value;
}
