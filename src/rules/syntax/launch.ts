import { runsOnlyOnDevice } from "../../model/sides.js";
import type { Launch } from "../../scan/launches.js";
import { itemsIn } from "../../scan/lists.js";
import { NONE, type Tokens } from "../../scan/tokens.js";
import { type Edit, insert, replace } from "../../text/edits.js";
import type { Rule } from "../rule.js";

const CONFIGURATION_LENGTH = 4;

export const launch: Rule = {
  id: "kernel-launch",
  severity: "note",
  summary: "Joins split launch chevrons, and writes hipLaunchKernelGGL on request",
  problem: "nvcc takes `<< <` and `>> >`, which formatters produce; clang does not.",
  advice: "Nothing to do: hipcc takes a launch that stays `<<<…>>>`.",
  example: { cuda: "add << <1, 64 >> > (p);", hip: "add <<<1, 64 >>> (p);" },
  keepCuda: "for-both",
  apply(file, out, options) {
    const { tokens, launches, branches } = file;
    for (const one of launches) {
      if (branches.isLeftAlone(one.open.first)) continue;
      out.count({ name: "cudaLaunchKernel", category: "kernel_launch", api: "CUDA RT API", converted: true });
      // The rule for dynamic parallelism has these.
      if ((options.launchMacro || joinChevrons(tokens, one).length > 0) && runsOnlyOnDevice(file, one.open.first))
        continue;
      const edits = options.launchMacro ? asMacro(tokens, one) : undefined;
      out.edit(...(edits ?? joinChevrons(tokens, one)));
      if (options.launchMacro && !edits)
        out.report(one.open, "this launch cannot be a macro call, so it stays <<<…>>>");
    }
  },
};

function joinChevrons(tokens: Tokens, { open, closeSpan }: Launch): Edit[] {
  return [tokens.span(open), closeSpan].flatMap((span) => {
    const written = tokens.text.slice(span.start, span.end);
    return written.length > 3 ? [replace(span, written.charAt(0).repeat(3))] : [];
  });
}

/** Only the punctuation changes, so that edits inside the launch still apply. */
function asMacro(
  tokens: Tokens,
  { kernel, open, closeSpan, configuration, argumentsOpen }: Launch,
): Edit[] | undefined {
  if (!kernel || argumentsOpen === NONE || configuration.length < 2) return undefined;
  const hasLooseComma = configuration.some((item) => {
    const words = tokens.words(item);
    return words.includes(",") && (words.includes("{") || words.includes("<"));
  });
  const args = itemsIn(tokens, argumentsOpen);
  const mayBeEmpty = args.length === 1 && tokens.word(tokens.next(argumentsOpen)) === "__VA_ARGS__";
  const holdsDirective =
    tokens.directivesWithin({ first: kernel.first, last: tokens.partner(argumentsOpen) }).length > 0;
  if (hasLooseComma || holdsDirective) return undefined;
  const [before, after] = tokens.words(kernel).includes(",") ? ["HIP_KERNEL_NAME(", ")"] : ["", ""];
  const separator = args.length === 0 ? "" : mayBeEmpty ? ", ##" : ", ";
  const defaults = ", 0".repeat(Math.max(0, CONFIGURATION_LENGTH - configuration.length));
  const between = (start: number, end: number): string => tokens.text.slice(start, end).replace(/^[ \t]+$/, "");
  const [kernelEnd, openSpan] = [tokens.end(kernel.last), tokens.span(open)];
  const gap = between(closeSpan.end, tokens.start(argumentsOpen));
  return [
    insert(tokens.start(kernel.first), `hipLaunchKernelGGL(${before}`),
    replace({ start: kernelEnd, end: openSpan.end }, `${after},${between(kernelEnd, openSpan.start) || " "}`),
    replace(
      { start: closeSpan.start, end: tokens.end(argumentsOpen) },
      defaults + (gap ? separator.trimEnd() : separator) + gap,
    ),
  ];
}
