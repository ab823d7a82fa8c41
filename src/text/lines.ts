/** Counted from 1. Columns are UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

/** Turns offsets into lines and columns. */
export class Lines {
  private readonly starts: number[] = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  get newlines(): number {
    return this.starts.length - 1;
  }

  lineAt(offset: number): number {
    return lastAtOrBefore(this.starts, offset) + 1;
  }

  positionOf(offset: number): Position {
    const index = lastAtOrBefore(this.starts, offset);
    return { line: index + 1, column: offset - (this.starts[index] ?? 0) + 1 };
  }

  offsetOf({ line, column }: Position): number {
    return (this.starts[line - 1] ?? 0) + column - 1;
  }

  /** Without its line end, and cut to a length. */
  textOf(line: number, longest: number): string {
    const start = this.starts[line - 1] ?? 0;
    const end = Math.min(this.starts[line] ?? Infinity, start + longest + 2);
    return this.text
      .slice(start, end)
      .replace(/\r?\n$/, "")
      .slice(0, longest);
  }
}

/** The index of the last value that is not above `limit`, or -1. */
export function lastAtOrBefore(sorted: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The line end in use around `offset`, so that added lines match their neighbours. */
export function lineEndAt(text: string, offset: number): string {
  const after = text.indexOf("\n", offset);
  const newline = after >= 0 ? after : text.lastIndexOf("\n");
  return text[newline - 1] === "\r" ? "\r\n" : "\n";
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? "";
}
