// Launches and kernel loops, as calls.

import type { TokenRange } from "../../scan/directives.js";
import type { Capture } from "../device/captures.js";
import { bindingOf, kernelName, registeredName } from "../device/names.js";
import { loopName } from "../device/routines.js";
import { MOST_KERNEL_ARGUMENTS } from "../device/signatures.js";
import type { FortranPort } from "../file-port.js";
import type { KernelLoop } from "../model/loops.js";
import { mentionsOf } from "../model/mentions.js";
import { beyond, excludes, openingLine } from "../syntax/conditions.js";
import { actionOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import type { HostEditor } from "./editor.js";
import { rewriteReads } from "./reads.js";
import { Rewrite } from "./rewrite.js";
import { integerList } from "./storage.js";
import { removeWithInner } from "./stubs.js";

/** What stands between `<<<` at this token and `>>>`. */
function chevronsAt(statement: FortranStatement, open: number, textOf: (range: TokenRange) => string): string {
  const size = (range: TokenRange): string =>
    statement.source(range.first, range.last) === "*" ? "hipify_any" : textOf(range);
  const items = (open < 0 ? [] : statement.itemsIn(open)).map((item) => {
    const parts =
      statement.word(item.first) === "(" && statement.partner(item.first) === item.last
        ? statement.itemsIn(item.first)
        : [];
    return parts.length > 1 ? integerList(parts.map(size)) : size(item);
  });
  return `hipify_chevrons(${items.join(", ")})`;
}

export function rewriteLaunch(rewrite: Rewrite, open: number): void {
  const { statement, lookup, place, port } = rewrite;
  const close = statement.partner(open);
  const chevrons = chevronsAt(statement, open, (range) => rewrite.text(range));
  const args = statement.word(close + 1) === "(" ? statement.itemsIn(close + 1).map((item) => rewrite.text(item)) : [];
  const [kernel] = lookup.proceduresOf(statement.word(open - 1), place);
  const bound = kernel && bindingOf(kernel);
  // A kernel of CUDA C's has no Fortran procedure that could launch it.
  const start = bound ? `call hipify_launch("${bound}", ` : `${statement.source(actionOf(statement), open - 1)}(`;
  rewrite.instead = [`${start}${[chevrons, ...args].join(", ")})`];
  port.count("<<<>>>", "execution");
}

/** The runtime's functions get a kernel by its name. */
export function nameKernels(rewrite: Rewrite, mentions: number[]): void {
  const { statement, lookup, place } = rewrite;
  for (const at of /cuda(?:func|occupancy)/i.test(statement.text) ? mentions : []) {
    const kernel = lookup.find(statement.word(at), place, "procedure")?.body;
    if (kernel?.isKernel) rewrite.replace({ first: at, last: at }, `"${kernelName(kernel)}"`);
  }
}

/** The loop stays for a build without the GPU. */
export function replaceLoop(port: FortranPort, editor: HostEditor, loop: KernelLoop, captures: Capture[]): void {
  const { directive, loops, statements, scope } = loop;
  const [first, last] = [statements[0], statements.at(-1)] as [FortranStatement, FortranStatement];
  const ranges = loops.map(({ bounds, statement }) => {
    const rewrite = new Rewrite(port, { scope, statement }, (guard) => !excludes(guard, directive.guard));
    rewriteReads(rewrite, mentionsOf(statement), new Set());
    return integerList(bounds.map((bound) => rewrite.text(bound)));
  });
  const chevrons = chevronsAt(directive, directive.find("<<<"), (range) => directive.source(range.first, range.last));
  const args = captures.flatMap(({ text, role }) => (role === "bounded" ? [text, `lbound(${text})`] : [text]));
  const call = `call hipify_launch(${[`"${registeredName(loopName(loop))}"`, chevrons, ...ranges, ...args].join(", ")})`;
  if (ranges.length + args.length > MOST_KERNEL_ARGUMENTS)
    throw new Untranslatable(`a loop may use ${MOST_KERNEL_ARGUMENTS} variables`);
  if (first.label)
    throw new Untranslatable(
      "this loop has a label in front",
      "Put the label on a continue statement above the directive.",
    );
  const guard = beyond(directive.guard, editor.knownAt(first));
  editor.add("above", first, guard.length > 0 ? [openingLine(guard), call, "#else"] : [call]);
  port.count("!$cuf kernel do", "execution");
  if (guard.length > 0) editor.add("below", last, ["#endif"]);
  else for (const statement of [directive, ...statements]) removeWithInner(editor, scope, statement);
}
