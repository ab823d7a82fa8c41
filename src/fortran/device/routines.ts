// A whole device procedure, or a kernel loop, in C++.

import { picked } from "../../text/lists.js";
import type { KernelLoop } from "../model/loops.js";
import type { FortranScope } from "../model/scope.js";
import { excludes } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import type { FortranStatement } from "../syntax/statement.js";
import { BodyWriter } from "./body.js";
import type { Capture } from "./captures.js";
import type { CppLine, DeviceContext } from "./context.js";
import { keyOf } from "./context.js";
import { isDynamicShared } from "./declarations.js";
import { cppName, kernelName, procedureName, registeredName } from "./names.js";
import { cppSignature } from "./signatures.js";
import { elementType } from "./types.js";

function linesAt({ guard, line }: FortranStatement, texts: string[], depth = 0): CppLine[] {
  return texts.map((text) => ({ text, guard, line, depth }));
}

/** What the body turned out to need in front of it. */
function preamble(context: DeviceContext, statement: FortranStatement): CppLine[] {
  const usings = [...context.operators].map((name) => `using ${name};`);
  return linesAt(statement, [...usings, ...[...context.implicit].map(([name, type]) => `${type} ${name};`)], 1);
}

export function cppProcedure(context: DeviceContext, body: FortranScope): CppLine[] {
  const opening = body.opening as FortranStatement;
  const result = body.own(body.heading?.result ?? "");
  const signature = cppSignature(context, body);
  const writer = new BodyWriter(context, result ? `return ${cppName(result.name)};` : "return;");
  writer.write(body);
  const takesShared = body.ownNames().some((name) => isDynamicShared(context, name));
  const ending = [
    ...linesAt(body.end ?? opening, result ? [`return ${cppName(result.name)};`] : [], 1),
    ...linesAt(body.end ?? opening, ["}"]),
  ];
  return [
    ...linesAt(opening, [`${signature} {`]),
    ...preamble(context, opening),
    ...linesAt(opening, takesShared ? ["SharedMemory shared_memory;"] : [], 1),
    ...writer.lines,
    ...ending,
    ...(body.isKernel ? [cppEntry(body)] : []),
  ];
}

export function cppEntry(kernel: FortranScope): CppLine {
  const macro = kernel.heading?.spaces.includes("grid_global") ? "HIPIFY_GRID_KERNEL" : "HIPIFY_KERNEL";
  return {
    text: `${macro}("${kernelName(kernel)}", ${procedureName(kernel)})`,
    guard: kernel.opening?.guard ?? [],
    depth: 0,
  };
}

export function loopName({ scope, directive }: KernelLoop): { name: string; scope: FortranScope } {
  return { name: `loop_${directive.line}${directive.includedAt ? `_${directive.start}` : ""}`, scope };
}

const PARAMETERS: Record<Capture["role"], (capture: Capture) => string> = {
  value: ({ type, name }) => `${type} ${name}`,
  private: ({ type, name }) => `${type} ${name}`,
  reference: ({ type, name }) => `${type} &${name}`,
  array: ({ type, name, rank }) => `Array<${type}, ${rank}> ${name}`,
  bounded: ({ type, name, rank }) => `Bounded<${type}, ${rank}> ${name}`,
  reduction: ({ type, name, combination }) => `Reduction<${combination}<${type}>> ${name}_result`,
  outcome: ({ type, name }) => `Outcome<${type}> ${name}_result`,
};

export function cppLoop(context: DeviceContext, loop: KernelLoop, captures: Capture[]): CppLine[] {
  const { directive, loops, scope, statements } = loop;
  const writer = new BodyWriter(context, "");
  for (const { text, name } of captures) context.captures.set(keyOf({ text }), name);
  const axes = loops.map(({ variable, statement }, level) => {
    const { text } = variable as Expression;
    const place = { scope, statement };
    const name = context.lookup.find(text.toLowerCase(), place);
    const type = name ? elementType(context, name) : "int";
    context.captures.set(text.toLowerCase(), cppName(text));
    writer.sharedLoops.set(statement, `for (${type} ${cppName(text)} : ${text}_values)`);
    return `Loop<${loops.length - 1 - level}> ${text}_values`;
  });
  writer.write(
    scope,
    statements.filter(({ guard }) => !excludes(guard, directive.guard)),
  );
  const starts = picked(captures, ({ role, type, name }) =>
    role === "reduction"
      ? `${type} ${name} = ${name}_result.start();`
      : role === "outcome"
        ? `${type} &${name} = *${name}_result;`
        : undefined,
  );
  const ends = picked(captures, ({ role, name }) =>
    role === "reduction" ? `${name}_result.finish(${name});` : undefined,
  );
  const parameters = [...axes, ...captures.map((capture) => PARAMETERS[capture.role](capture))];
  const { name } = loopName(loop);
  const lines = [
    ...linesAt(directive, [`static __global__ void ${name}(${parameters.join(", ")}) {`]),
    ...preamble(context, directive),
    ...linesAt(directive, starts, 1),
    ...writer.lines,
    ...ends.map((text) => ({ text, guard: [], depth: 1 })),
    ...["}", `HIPIFY_KERNEL("${registeredName(loopName(loop))}", ${name})`].map((text) => ({
      text,
      guard: [],
      depth: 0,
    })),
  ];
  return lines.map((line) => ({ ...line, guard: [...new Set([...directive.guard, ...line.guard])] }));
}
