// Shares files among threads. Only plain data crosses between them, and the result does not depend on who did what.
import { DiskProject } from "../files/disk-project.js";
import { library } from "../libraries.js";
import { packageUrl } from "../package-root.js";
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

/** Neighbours share their headers, so each thread takes a run of them. */
const LONGEST_RUN = 32;
const FEWEST_RUNS = 16;
/** Syntax trees are freed only between turns of the event loop. */
const FILES_PER_TURN = 64;
/** As deep as the main thread's, so that the same files are refused as too deeply nested. */
const STACK_MB = 1;

export class Workforce {
  private readonly translator: Translator;

  constructor(private readonly job: Job) {
    this.translator = new Translator(new DiskProject(job.root, job.listing, job.files), job.options);
  }

  async translate(tasks: FileTask[], threads: number, onTaken: (count: number) => void): Promise<FileOutcome[]> {
    const data: WorkerData = { job: this.job, tasks, next: new Int32Array(new SharedArrayBuffer(4)) };
    const helpers = Array.from({ length: threads - 1 }, () => startWorker(data));
    const outcomes = [await this.takeTasks(data, onTaken), ...(await Promise.all(helpers))].flat();
    // What a worker took and could not finish is done here.
    const done = new Set(outcomes.map(({ task }) => task.path));
    return [...outcomes, ...tasks.filter(({ path }) => !done.has(path)).map((task) => this.translateOne(task))];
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
    return translateFile(this.translator, this.job.root, task, this.job.options.keepText);
  }
}

function startWorker(workerData: WorkerData): Promise<FileOutcome[]> {
  const { Worker } = library("node:worker_threads");
  return new Promise((resolve) => {
    new Worker(packageUrl("dist/worker.js"), { workerData, execArgv: [], resourceLimits: { stackSizeMb: STACK_MB } })
      .once("message", resolve)
      .once("error", () => resolve([]))
      .once("exit", () => resolve([]));
  });
}
