// Leads from a place in a ported file back to the place in the original that it came from.
import { lastAtOrBefore } from "./lines.js";

/** Plain lists, one entry for each stretch of the output, so that a map can pass between threads. */
export interface PositionMap {
  outputStarts: number[];
  inputStarts: number[];
  /** Whether the stretch is the input's own text. New text leads to the start of what it replaces. */
  isCopied: boolean[];
}

/** Both offsets count UTF-16 code units of the decoded text. */
export function inputOffsetOf({ outputStarts, inputStarts, isCopied }: PositionMap, outputOffset: number): number {
  const index = lastAtOrBefore(outputStarts, outputOffset);
  if (index < 0) return 0;
  return (inputStarts[index] as number) + (isCopied[index] ? outputOffset - (outputStarts[index] as number) : 0);
}

/** From the output of the second step, which has this length, to the input of the first. */
export function composed(first: PositionMap, second: PositionMap, length: number): PositionMap {
  const map: PositionMap = { outputStarts: [], inputStarts: [], isCopied: [] };
  second.outputStarts.forEach((start, index) => {
    const from = second.inputStarts[index] as number;
    const to = second.isCopied[index] ? from + (second.outputStarts[index + 1] ?? length) - start : from + 1;
    for (let at = from, stretch = lastAtOrBefore(first.outputStarts, from); at < to; stretch++) {
      map.outputStarts.push(start + at - from);
      map.inputStarts.push(inputOffsetOf(first, at));
      map.isCopied.push(!!second.isCopied[index] && !!first.isCopied[stretch]);
      at = first.outputStarts[stretch + 1] ?? to;
    }
  });
  return map;
}

/** An output that is put together from stretches of the input and from new text. */
export class MappedText {
  readonly map: PositionMap = { outputStarts: [], inputStarts: [], isCopied: [] };
  private readonly parts: string[] = [];
  private length = 0;

  constructor(private readonly input: string) {}

  copy(start: number, end: number): void {
    this.add(this.input.slice(start, end), start, true);
  }

  write(text: string, inputOffset: number): void {
    this.add(text, inputOffset, false);
  }

  toString(): string {
    return this.parts.join("");
  }

  private add(text: string, inputOffset: number, isCopied: boolean): void {
    if (text === "") return;
    this.map.outputStarts.push(this.length);
    this.map.inputStarts.push(inputOffset);
    this.map.isCopied.push(isCopied);
    this.parts.push(text);
    this.length += text.length;
  }
}
