/** The bits of a mode that an output keeps. */
export const PERMISSIONS = 0o7777;

/** One thing that a port consists of. `source` is the input that it comes from. */
export type Output = { path: string } & (
  | { kind: "text"; content: Uint8Array; source?: string; mode?: number }
  | { kind: "copy"; source: string }
  | { kind: "link"; target: string; source?: string }
  | { kind: "folder" }
);

/** A difference between a port and what its destination holds. */
export interface Action {
  /** From the destination. */
  path: string;
  verb: "create" | "update" | "remove";
  output?: Output;
}

/** What a run would do to its destination. Making a plan writes nothing. */
export interface Plan {
  /** The destination. */
  folder: string;
  actions: Action[];
  /** The change to the manifest that goes with the actions. */
  bookkeeping: Action[];
  /** Why the plan must not be carried out. */
  refusals: string[];
  /** The files in which hand edits and the new port disagree. */
  conflicts?: string[];
  /** Things that the user should know of, such as a file that is kept. */
  remarks: string[];
  /** Returns the writes that failed. */
  carryOut(): Promise<string[]>;
}

const MILLISECONDS_PER_TURN = 200;

/** One failure does not stop the others. */
export function tryEach<T>(items: Iterable<T>, action: (item: T) => void): string[] {
  const failures: string[] = [];
  for (const item of items) {
    try {
      action(item);
    } catch (error) {
      failures.push((error as Error).message);
    }
  }
  return failures;
}

/** The same, with pauses in which the lock is kept fresh and Ctrl-C is heard. */
export async function tryEachInTurns<T>(items: Iterable<T>, action: (item: T) => void): Promise<string[]> {
  const failures: string[] = [];
  let paused = Date.now();
  for (const item of items) {
    failures.push(...tryEach([item], action));
    if (Date.now() - paused < MILLISECONDS_PER_TURN) continue;
    await new Promise(setImmediate);
    paused = Date.now();
  }
  return failures;
}
