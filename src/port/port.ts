import { join } from "node:path";
import { InPlace } from "../files/in-place.js";
import { OutputFolder } from "../files/output-folder.js";
import { isInside, realPath } from "../files/paths.js";
import type { Plan } from "../files/plan.js";
import { type Selection, select } from "../files/selection.js";
import { UserError } from "../text/user-error.js";
import { DEFAULT_PORT_OPTIONS, type PortOptions } from "./options.js";
import { linksOutOfTree, outputsOf } from "./outputs.js";
import type { PortResult } from "./result.js";
import { translateSelection } from "./translate-selection.js";
import { inWriteOrder } from "./write-order.js";

const REFUSALS_SHOWN = 10;

/** Ports folders and files into `output`, or in place. Throws a UserError, before writing anything, where it refuses. */
export async function port(inputs: string | string[], settings: Partial<PortOptions> = {}): Promise<PortResult> {
  const options = { ...DEFAULT_PORT_OPTIONS, ...settings };
  const { output, rename } = options;
  const started = Date.now();
  const paths = [inputs].flat();
  if (output !== undefined) refuseOverlap(paths, output);
  const selection = select(paths, output !== undefined);
  const outcomes = await translateSelection(selection, options);
  const files = outcomes.flatMap(({ result }) => result ?? []);
  const failures = [
    ...selection.unreadable.map(({ path, reason }) => `cannot read ${selection.show(path)}: ${reason}`),
    ...outcomes.flatMap(({ failure }) => failure ?? []),
  ];
  const binaries = outcomes.filter(({ result, failure }) => !result && !failure);
  const outputs = outputsOf(selection, files, { rename, isCopied: output !== undefined });
  let plan: Plan;
  if (output === undefined)
    plan = new InPlace(selection, inWriteOrder(outputs, outcomes), options.backups, started + 1);
  else {
    const isObsolete = (path: string): boolean => hasLostSource(selection, path);
    const folder = new OutputFolder(realPath(output), output, outputs, { force: options.force, isObsolete });
    const reported = outcomes.filter(({ failure }) => failure).map(({ task }) => join(selection.root, task.path));
    failures.push(...folder.unreadable.filter((failure) => !reported.some((path) => failure.includes(path))));
    plan = folder;
  }
  if (!options.dryRun && (output !== undefined || options.inPlace)) failures.push(...carryOut(plan));
  return {
    root: selection.root,
    files,
    skipped: selection.skipped.map(({ path, reason }) => ({ path: selection.show(path), reason })),
    destination: plan.folder,
    actions: plan.actions,
    failures,
    remarks: [
      ...binaries.map(({ task }) => `${task.shownPath} is not text, so it is not translated`),
      ...linksOutOfTree(selection),
      ...plan.remarks,
    ],
    seconds: (Date.now() - started) / 1000,
  };
}

function carryOut(plan: Plan): string[] {
  const { refusals } = plan;
  if (refusals.length === 0) return plan.carryOut();
  const more = refusals.length > REFUSALS_SHOWN ? [`and ${refusals.length - REFUSALS_SHOWN} more`] : [];
  throw new UserError(["nothing was written:", ...refusals.slice(0, REFUSALS_SHOWN), ...more].join("\n  "));
}

function refuseOverlap(inputs: string[], output: string): void {
  const destination = realPath(output);
  for (const input of inputs) {
    const source = realPath(input);
    if (source === destination) throw new UserError(`the output ${output} is the input; use --in-place for that`);
    if (isInside(source, destination)) throw new UserError(`the output ${output} is inside the input ${input}`);
    if (isInside(destination, source)) throw new UserError(`the input ${input} is inside the output ${output}`);
  }
}

/** A run on a part of a tree, or one that could not read a folder, knows nothing of the rest. */
function hasLostSource({ isWholeTree, unreadable }: Selection, path: string): boolean {
  return isWholeTree && !unreadable.some((folder) => folder.path === "" || path.startsWith(`${folder.path}/`));
}
