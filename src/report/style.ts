import type { Severity } from "../text/findings.js";

const PAINTS = ["bold", "dim", "red", "yellow", "green", "cyan"] as const;

/** The part of chalk that the reports use. */
export type Paints = Record<(typeof PAINTS)[number], (text: string) => string>;

export interface Style {
  chalk: Paints;
  columns: number;
}

export interface TerminalStream {
  isTTY?: boolean;
  columns?: number;
}

export const SEVERITY_PAINT: Record<Severity, keyof Paints> = { error: "red", warning: "yellow", note: "cyan" };

const PIPE_COLUMNS = 100;
const [FEWEST_COLUMNS, MOST_COLUMNS] = [40, 120];

export const PLAIN_STYLE: Style = {
  chalk: Object.fromEntries(PAINTS.map((name) => [name, (text: string) => text])) as Paints,
  columns: PIPE_COLUMNS,
};

/** Asynchronous because chalk is an ES module, which is imported only when there is colour to show. */
export async function terminalStyle(stream: TerminalStream, env: NodeJS.ProcessEnv): Promise<Style> {
  const width = (stream.isTTY && stream.columns) || PIPE_COLUMNS;
  return {
    chalk: wantsColour(stream, env) ? new (await import("chalk")).Chalk({ level: 1 }) : PLAIN_STYLE.chalk,
    columns: Math.min(Math.max(width, FEWEST_COLUMNS), MOST_COLUMNS),
  };
}

/** FORCE_COLOR wins over NO_COLOR, as it does in Node. Either counts only where it is not empty. */
function wantsColour({ isTTY }: TerminalStream, { FORCE_COLOR, NO_COLOR, TERM }: NodeJS.ProcessEnv): boolean {
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return !NO_COLOR && !!isTTY && TERM !== "dumb";
}
