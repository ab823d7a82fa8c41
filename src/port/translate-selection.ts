import { join } from "node:path";
import { TOOLKIT_SCRIPT } from "../build/stand-in.js";
import { includeFoldersFrom } from "../files/disk-project.js";
import { inspect, pathFrom, realPath } from "../files/paths.js";
import type { Selection } from "../files/selection.js";
import { library } from "../libraries.js";
import { isSupportFile } from "../mappings/support-folder.js";
import { languageOf } from "../parse/source.js";
import { picked } from "../text/lists.js";
import type { GeneratedFile } from "../translate/support-files.js";
import type { FileKind } from "../translate/translator.js";
import type { PortOptions } from "./options.js";
import { ResultCache } from "./result-cache.js";
import type { FileOutcome, FileTask } from "./translate-file.js";
import { type Job, Workforce } from "./workforce.js";

/** A worker must warm up on its own, which only this much text repays. */
const BYTES_PER_WORKER = 12e6;
const FEWEST_FILES_TO_SHARE = 200;
const FEWEST_FILES_TO_CACHE = 100;
/** Each worker holds its own tables and facts. */
const MOST_WORKERS = 8;

export interface Translated {
  /** In the order of the paths. */
  outcomes: FileOutcome[];
  generated: GeneratedFile[];
  /** The name that a file has in the port. */
  nameOf(path: string): string;
}

export async function translateSelection(selection: Selection, options: PortOptions): Promise<Translated> {
  const { root, entries, show, named } = selection;
  const files = entries.filter(({ kind }) => kind === "file").map(({ path }) => path);
  const { onProgress, ...plain } = options;
  const job: Job = {
    root,
    files: files.filter((path) => !named.has(path)),
    listing: selection.isWholeTree ? entries.map(({ path }) => path) : undefined,
    options: { ...plain, includeFolders: includeFoldersFrom(root, options.includeFolders) },
  };
  const workforce = new Workforce(job);
  const candidates = new Set(files.filter((path) => !workforce.project.isExcluded(path)));
  const units = options.units && new Set(options.units.map((unit) => pathFrom(root, realPath(unit))));
  const taskFor = (path: string, kind: FileKind): FileTask => ({ path, shownPath: show(path), kind });
  let tasks = [...candidates].flatMap((path) => {
    const kind = workforce.translator.kindOf(path);
    return kind && (!units || units.has(path) || !languageOf(path)) ? [taskFor(path, kind)] : [];
  });
  let cache: ResultCache | undefined;
  const translate = async (batch: FileTask[], onDone?: (count: number) => void): Promise<FileOutcome[]> => {
    const { project } = workforce;
    if (options.cacheFolder && project.journal && batch.length >= FEWEST_FILES_TO_CACHE)
      cache ??= new ResultCache(options.cacheFolder, project, project.journal, job);
    const known = batch.map((task) => cache?.outcomeOf(task));
    const rest = batch.filter((_, index) => !known[index]);
    const threads = threadsFor(root, rest, options.jobs);
    const made = await workforce.translate(rest, threads, (count) => onDone?.(batch.length - rest.length + count));
    return [...picked(known, (outcome) => outcome), ...made];
  };
  const outcomes: FileOutcome[] = [];
  while (tasks.length > 0) {
    const [before, total] = [outcomes.length, outcomes.length + tasks.length];
    onProgress?.(before, total);
    for (const outcome of await translate(tasks, (done) => onProgress?.(before + done, total))) {
      outcomes.push(outcome);
      candidates.delete(outcome.task.path);
    }
    // Whatever a source includes is source, whatever its name.
    const included = [...new Set(outcomes.flatMap(({ includes }) => includes))];
    const more = included.filter((path) => candidates.has(path) && !isSupportFile(path) && !path.endsWith(".hip"));
    tasks = more.map((path) => taskFor(path, languageOf(path) ?? "header"));
  }
  outcomes.sort(byPath);
  const parts = outcomes.map(({ result, layer, companions }) => ({
    support: result?.support ?? [],
    layer,
    companions,
  }));
  // The generated headers serve the whole project, also where only a few of its files are written.
  const isPartial = options.output === undefined && !selection.isWholeTree;
  let unwritten: FileOutcome[] = [];
  if (isPartial && parts.some(({ layer, support }) => layer || support.includes(TOOLKIT_SCRIPT))) {
    const done = new Set(outcomes.map(({ task }) => task.path));
    const others = picked(workforce.project.list(), (path) => {
      const kind = done.has(path) || workforce.project.isExcluded(path) ? undefined : workforce.translator.kindOf(path);
      return kind && taskFor(path, kind);
    });
    unwritten = (await translate(others)).sort(byPath);
    for (const { result, layer } of unwritten)
      parts.push({ support: result?.support ?? [], layer, companions: undefined });
  }
  cache?.save([...outcomes, ...unwritten]);
  return {
    outcomes,
    generated: workforce.translator.generate(parts),
    nameOf: (path) => workforce.translator.nameOf(path),
  };
}

function byPath(a: FileOutcome, b: FileOutcome): number {
  return a.task.path < b.task.path ? -1 : 1;
}

function threadsFor(root: string, tasks: FileTask[], jobs: number | undefined): number {
  if (jobs !== undefined) return Math.max(1, Math.min(jobs, tasks.length));
  if (tasks.length < FEWEST_FILES_TO_SHARE) return 1;
  const bytes = tasks.reduce((sum, { path }) => sum + (inspect(join(root, path))?.size ?? 0), 0);
  return Math.max(
    1,
    Math.min(library("node:os").availableParallelism(), MOST_WORKERS, Math.floor(bytes / BYTES_PER_WORKER)),
  );
}
