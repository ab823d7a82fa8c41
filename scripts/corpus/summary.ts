import { kindOfError } from "./errors.js";
import type { StepResult } from "./memory.js";

export interface Verdict {
  name: string;
  steps: StepResult[];
}

function hasFailed({ steps }: Verdict): boolean {
  return steps.some((step) => step.error);
}

export function verdictLine({ name, steps }: Verdict): string {
  const error = steps.find((step) => step.error)?.error;
  return error ? `FAIL\t${name}\t${error}` : `ok\t${name}`;
}

/** The commonest kind first. A program appears once under each kind that its units show. */
export function failuresByKind(verdicts: Verdict[]): string[] {
  const kinds = new Map<string, Map<string, string>>();
  for (const { name, steps } of verdicts) {
    for (const { error } of steps) {
      if (!error) continue;
      const kind = kindOfError(error);
      const programs = kinds.get(kind) ?? new Map<string, string>();
      if (!programs.has(name)) programs.set(name, error);
      kinds.set(kind, programs);
    }
  }
  return [...kinds]
    .sort(([, first], [, second]) => second.size - first.size)
    .flatMap(([kind, programs]) => [
      `${programs.size} × ${kind}`,
      ...[...programs].map(([name, error]) => `    ${name}: ${error}`),
    ]);
}

export function failuresWithoutFinding(verdicts: Verdict[], filesWithErrors: Set<string>): string[] {
  const isReported = ({ steps }: Verdict): boolean =>
    steps.some((step) => step.files.some((file) => filesWithErrors.has(file)));
  return verdicts.filter((verdict) => hasFailed(verdict) && !isReported(verdict)).map((verdict) => verdict.name);
}

export function countedList(title: string, items: string[]): string[] {
  return [`${title}: ${items.length}`, ...items.map((item) => `    ${item}`)];
}

export function totalLine(verdicts: Verdict[], achievement: string): string {
  const passed = verdicts.filter((verdict) => !hasFailed(verdict)).length;
  const share = ((100 * passed) / Math.max(verdicts.length, 1)).toFixed(1);
  return `${passed} of ${verdicts.length} programs ${achievement} (${share}%)`;
}
