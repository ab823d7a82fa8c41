import { join } from "node:path";
import { KEEP_CUDA_MARK, SETTINGS_FILE } from "../build/stand-in.js";
import { DiskProject } from "../files/disk-project.js";
import { attempt } from "../files/failures.js";
import { InPlace } from "../files/in-place.js";
import { whileLocked } from "../files/lock.js";
import { OutputFolder } from "../files/output-folder.js";
import { inspect, isInside, realPath } from "../files/paths.js";
import type { Output, Plan } from "../files/plan.js";
import { type Selection, select } from "../files/selection.js";
import { mkdirSync } from "../files/system.js";
import { SUPPORT_FOLDER } from "../mappings/support-folder.js";
import { UserError } from "../text/user-error.js";
import { kindOf } from "../translate/translator.js";
import { DEFAULT_PORT_OPTIONS, type PortOptions, settingsText } from "./options.js";
import { linksOutOfTree, outputsOf } from "./outputs.js";
import type { PortResult } from "./result.js";
import type { Translated } from "./translate-selection.js";
import { translateSelection } from "./translate-selection.js";
import { inWriteOrder } from "./write-order.js";

const REFUSALS_SHOWN = 10;

interface Run {
  selection: Selection;
  options: PortOptions;
  started: number;
}

/** Ports folders and files into `output`, or in place. Throws a UserError, before writing anything, where it refuses. */
export async function port(inputs: string | string[], settings: Partial<PortOptions> = {}): Promise<PortResult> {
  const options = { ...DEFAULT_PORT_OPTIONS, ...settings };
  const started = Date.now();
  const paths = [inputs].flat();
  if (options.output !== undefined) refuseOverlap(paths, options.output);
  const selection = select(paths, options.output !== undefined);
  // A hook that lacks the flag must not rename what was kept.
  const earlier = new DiskProject(selection.root, options).read(`${SUPPORT_FOLDER}/${SETTINGS_FILE}`);
  options.keepCuda ||= options.output === undefined && !!earlier?.includes(KEEP_CUDA_MARK);
  const clash =
    options.keepCuda &&
    ((options.rename && "--rename") ||
      (options.roc && "--roc") ||
      (options.launchMacro && "--hip-kernel-execution-syntax"));
  if (clash)
    throw new UserError(`${clash} does not go with --keep-cuda, which leaves CUDA's names and launches as they are`);
  const run = { selection, options, started };
  return options.output === undefined ? portInPlace(run) : portInto(options.output, run);
}

async function portInPlace(run: Run): Promise<PortResult> {
  const { selection, options, started } = run;
  const writes = options.inPlace && !options.dryRun;
  const work = async (): Promise<PortResult> => {
    const translated = await translateAll(run);
    const { outcomes, outputs } = translated;
    const plan = new InPlace(selection, inWriteOrder(outputs, outcomes), options.backups, started + 1);
    return resultOf(run, translated, plan, writes ? await carryOut(plan) : []);
  };
  // Hooks start several runs at once, on different files of one project.
  return writes && selection.named.size === 0 ? whileLocked(selection.root, selection.show(""), work) : work();
}

async function portInto(output: string, run: Run): Promise<PortResult> {
  const { selection, options } = run;
  const folder = realPath(output);
  const translated = await translateAll(run);
  const { outcomes, outputs } = translated;
  const work = async (): Promise<PortResult> => {
    const isObsolete = (path: string): boolean => hasLostSource(selection, path);
    const plan = new OutputFolder(folder, output, outputs, {
      force: options.force,
      isObsolete,
      settings: settingsText(options),
      isSource: (path) => !!kindOf(path),
    });
    const reported = outcomes.filter(({ failure }) => failure).map(({ task }) => join(selection.root, task.path));
    const unreadable = plan.unreadable.filter((failure) => !reported.some((path) => failure.includes(path)));
    return resultOf(run, translated, plan, [...unreadable, ...(options.dryRun ? [] : await carryOut(plan))]);
  };
  if (options.dryRun || inspect(folder)?.isDirectory() === false) return work();
  attempt("create", output, () => mkdirSync(folder, { recursive: true }));
  return whileLocked(folder, output, work);
}

async function translateAll({ selection, options }: Run): Promise<Translated & { outputs: Output[] }> {
  const translated = await translateSelection(selection, options);
  const files = translated.outcomes.flatMap(({ result }) => result ?? []);
  return {
    ...translated,
    outputs: outputsOf(selection, files, { ...translated, isCopied: options.output !== undefined }),
  };
}

function resultOf(
  { selection, started }: Run,
  { outcomes, generated }: Translated,
  plan: Plan,
  failures: string[],
): PortResult {
  const binaries = outcomes.filter(({ isBinary }) => isBinary);
  return {
    root: selection.root,
    files: outcomes.flatMap(({ result }) => result ?? []),
    skipped: selection.skipped.map(({ path, reason }) => ({ path: selection.show(path), reason })),
    destination: plan.folder,
    generated,
    actions: plan.actions,
    bookkeeping: plan.bookkeeping,
    refusals: plan.refusals,
    conflicts: plan.conflicts,
    failures: [
      ...selection.unreadable.map(({ path, reason }) => `cannot read ${selection.show(path)}: ${reason}`),
      ...outcomes.flatMap(({ failure }) => failure ?? []),
      ...failures,
    ],
    remarks: [
      ...binaries.map(({ task }) => `${task.shownPath} is not text, so it is not translated`),
      ...linksOutOfTree(selection),
      ...plan.remarks,
    ],
    seconds: (Date.now() - started) / 1000,
  };
}

function carryOut(plan: Plan): Promise<string[]> {
  if (plan.refusals.length > 0) throw refusal("nothing was written:", plan.refusals);
  return plan.carryOut();
}

export function refusal(heading: string, reasons: string[]): UserError {
  const more = reasons.length > REFUSALS_SHOWN ? [`and ${reasons.length - REFUSALS_SHOWN} more`] : [];
  return new UserError([heading, ...reasons.slice(0, REFUSALS_SHOWN), ...more].join("\n  "));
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
