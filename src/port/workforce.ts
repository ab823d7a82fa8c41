// Shares files among threads. Only plain data crosses between them, and the result does not depend on who did what.
import { DiskProject } from "../files/disk-project.js";
import { causeOf } from "../files/failures.js";
import { addJournal, emptyJournal, type Journal } from "../files/journal.js";
import { library } from "../libraries.js";
import { packageUrl } from "../package-root.js";
import { UserError } from "../text/user-error.js";
import { Translator } from "../translate/translator.js";
import type { PortOptions } from "./options.js";
import { type FileOutcome, type FileTask, translateFile } from "./translate-file.js";

export interface Job {
  root: string;
  /** Known to be regular files. */
  files: string[];
  /** All that the project holds, where that is known. */
  listing?: string[];
  options: Omit<PortOptions, "onProgress">;
}

export interface WorkerData {
  job: Job;
  tasks: FileTask[];
  /** The index of the next task that nobody has taken. */
  next: Int32Array;
}

export interface WorkerResult {
  outcomes: FileOutcome[];
  journal?: Journal;
}

/** Neighbours share their headers, so each thread takes a run of them. */
const LONGEST_RUN = 32;
const FEWEST_RUNS = 16;
/** Syntax trees are freed only between turns of the event loop. */
const FILES_PER_TURN = 64;
/** As deep as the main thread's, so that the same files are refused as too deeply nested. */
const STACK_MB = 1;

export class Workforce {
  readonly project: DiskProject;
  readonly translator: Translator;

  constructor(private readonly job: Job) {
    this.project = new DiskProject(job.root, job.options, job.listing, job.files);
    if (job.options.cacheFolder) this.project.journal = emptyJournal();
    this.translator = new Translator(this.project, job.options);
  }

  async translate(tasks: FileTask[], threads: number, onTaken: (count: number) => void): Promise<FileOutcome[]> {
    const data: WorkerData = { job: this.job, tasks, next: new Int32Array(new SharedArrayBuffer(4)) };
    const helpers = Promise.all(Array.from({ length: threads - 1 }, () => startWorker(data)));
    const [own, others] = await Promise.all([this.takeTasks(data, onTaken), helpers]);
    for (const { journal } of others) if (journal && this.project.journal) addJournal(this.project.journal, journal);
    return [...own, ...others.flatMap(({ outcomes }) => outcomes)];
  }

  async takeTasks({ tasks, next }: WorkerData, onTaken?: (count: number) => void): Promise<FileOutcome[]> {
    const outcomes: FileOutcome[] = [];
    const length = Math.min(LONGEST_RUN, Math.ceil(tasks.length / FEWEST_RUNS));
    for (let first = Atomics.add(next, 0, length); first < tasks.length; first = Atomics.add(next, 0, length)) {
      for (const task of tasks.slice(first, first + length)) {
        if (outcomes.push(this.translateOne(task)) % FILES_PER_TURN === 0) await new Promise(setImmediate);
      }
      onTaken?.(Math.min(tasks.length, first + length));
    }
    return outcomes;
  }

  private translateOne(task: FileTask): FileOutcome {
    return translateFile(this.translator, this.project, task, this.job.options.keepText);
  }
}

function startWorker(workerData: WorkerData): Promise<WorkerResult> {
  const { Worker } = library("node:worker_threads");
  return new Promise((resolve, reject) => {
    const crash = (cause: string): void => {
      // The other threads find no more tasks.
      Atomics.store(workerData.next, 0, workerData.tasks.length);
      reject(new UserError(`a worker thread stopped, so nothing was written: ${cause}; --jobs 1 uses no threads`));
    };
    new Worker(packageUrl("dist/worker.js"), { workerData, execArgv: [], resourceLimits: { stackSizeMb: STACK_MB } })
      .once("message", resolve)
      .once("error", (error) => crash(causeOf(error)))
      .once("exit", (code) => code !== 0 && crash(`exit code ${code}`));
  });
}
