import { spawn } from "node:child_process";

export interface Outcome {
  status: number;
  /** Stdout and stderr together. */
  output: string;
}

const TIMED_OUT = 124;

/** Runs a command under coreutils' `timeout`, which also ends the command's children. */
export function run(command: string[], cwd: string, limitSeconds: number): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const child = spawn("timeout", ["-k", "5", String(limitSeconds), ...command], {
      cwd,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const chunks: Buffer[] = [];
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.on("error", reject);
    child.on("close", (status) => resolve({ status: status ?? TIMED_OUT, output: Buffer.concat(chunks).toString() }));
  });
}

/** Whether the command ran out of time, was killed or could not start, which says nothing about its input. */
export function wasCutShort({ status }: Outcome): boolean {
  return status >= TIMED_OUT;
}

/** `items.map(work)` with at most `jobs` under way. */
export async function mapInParallel<Item, Result>(
  items: Item[],
  jobs: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: jobs }, worker));
  return results;
}
