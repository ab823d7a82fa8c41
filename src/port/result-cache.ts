// Keeps the outcomes of a run. One is used again only if the tool, the options, the names of the project's files and
// the content of everything that it rests on are the same. Times of files decide nothing.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Mark, spelledBy } from "../facts/trail.js";
import { removeQuietly, writeAtomically } from "../files/atomic.js";
import type { DiskProject } from "../files/disk-project.js";
import { isSteady, type Journal } from "../files/journal.js";
import { digestOf } from "../files/manifest.js";
import { inspect } from "../files/paths.js";
import { mkdirSync, readFileSync } from "../files/system.js";
import { library } from "../libraries.js";
import { packageUrl } from "../package-root.js";
import type { FileOutcome, FileTask } from "./translate-file.js";
import type { Job } from "./workforce.js";

interface Stored {
  key: string;
  journal: Journal;
  outcomes: FileOutcome[];
}

const MOST_PROJECTS = 16;
const CACHE_FILE = /^[\da-f]{64}\.results$/;
/** Translating fewer files again costs less than writing all results. */
const SHARE_WORTH_SAVING = 0.1;

export class ResultCache {
  private readonly key: string;
  private readonly file: string;
  private readonly valid = new Map<string, FileOutcome>();
  private hits = 0;

  constructor(
    private readonly folder: string,
    private readonly project: DiskProject,
    private readonly journal: Journal,
    { root, options }: Job,
  ) {
    const { output, inPlace, dryRun, force, backups, jobs, ...shaping } = options;
    this.key = digestOf(
      library("node:v8").serialize([process.version, toolStamps(), shaping, project.list().join("\0")]),
    );
    this.file = join(folder, `${digestOf(Buffer.from(root))}.results`);
    for (const outcome of this.stillValid(this.load())) this.valid.set(outcome.task.path, outcome);
  }

  outcomeOf(task: FileTask): FileOutcome | undefined {
    const outcome = this.valid.get(task.path);
    if (outcome?.task.kind !== task.kind) return undefined;
    this.hits++;
    return { ...outcome, task, result: outcome.result && { ...outcome.result, shownPath: task.shownPath } };
  }

  /** A cache that cannot be written costs only time. */
  save(outcomes: FileOutcome[]): void {
    const { folder, key, journal } = this;
    if (outcomes.length - this.hits < outcomes.length * SHARE_WORTH_SAVING || !isSteady(journal)) return;
    const stored: Stored = { key, journal, outcomes: outcomes.filter(({ marks }) => marks) };
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeAtomically(this.file, library("node:v8").serialize(stored), { mode: 0o600 });
      const age = (path: string): number => inspect(path)?.mtimeMs ?? 0;
      const files = readdirSync(folder).flatMap((name) => (CACHE_FILE.test(name) ? [join(folder, name)] : []));
      files
        .sort((a, b) => age(b) - age(a))
        .slice(MOST_PROJECTS)
        .forEach(removeQuietly);
    } catch {
      return;
    }
  }

  private load(): Stored | undefined {
    try {
      const stored: Stored = library("node:v8").deserialize(readFileSync(this.file));
      return stored.key === this.key ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  /** Asking the disk again also enters what the old outcomes rest on in this run's journal. */
  private stillValid(stored: Stored | undefined): FileOutcome[] {
    if (!stored) return [];
    const { project, journal } = this;
    const { digests, shared, found } = stored.journal;
    const isThere = (path: string): boolean =>
      path.endsWith("/") ? project.hasFolder(path.slice(0, -1)) : project.has(path);
    if ([...found].some(([path, wasThere]) => isThere(path) !== wasThere)) return [];
    const changed = new Set([...digests.keys()].filter((path) => project.digestOf(path) !== digests.get(path)));
    if ([...changed].some((path) => shared.has(path))) return [];
    for (const path of shared) journal.shared.add(path);
    const newTexts = [...changed]
      .map((path) => project.read(path, true) ?? "")
      .join("\0")
      .toLowerCase();
    const isBroken = (mark: Mark): boolean => {
      const text = spelledBy(mark);
      return text === undefined ? changed.has(mark) : newTexts.includes(text.toLowerCase());
    };
    return stored.outcomes.filter(({ task, marks = [] }) => !changed.has(task.path) && !marks.some(isBroken));
  }
}

/** Any write to a file of the tool changes its stamp, whatever times it is given. */
function toolStamps(): string[] {
  return ["dist", "mappings", "support"].flatMap((name) => {
    const folder = fileURLToPath(packageUrl(name));
    const paths = readdirSync(folder, { recursive: name !== "dist", encoding: "utf8" });
    return paths.map((path) => `${folder} ${path} ${inspect(join(folder, path))?.ctimeMs}`);
  });
}
