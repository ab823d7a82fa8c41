/** The bits of a mode that an output keeps. */
export const PERMISSIONS = 0o7777;

/** One thing that a port consists of. */
export type Output = { path: string } & (
  | { kind: "text"; content: Uint8Array; source?: string; mode?: number }
  | { kind: "copy"; source: string }
  | { kind: "link"; target: string }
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
  /** Why the plan must not be carried out. */
  refusals: string[];
  /** Things that the user should know of, such as a file that is kept. */
  remarks: string[];
  /** Returns the writes that failed. */
  carryOut(): string[];
}

/** One failed write does not stop the others. */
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
