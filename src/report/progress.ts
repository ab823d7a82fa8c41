import { formatCount, printable } from "./findings.js";
import { clip } from "./layout.js";
import type { TerminalStream } from "./style.js";

const FIRST_DRAW_MS = 300;
const REDRAW_MS = 80;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

/**
 * One line that is redrawn during a long run and erased at its end. A pipe, a dumb terminal and a short run get nothing.
 * It has no timer, which work on the main thread would starve, and leaves the cursor on, so Ctrl-C needs no cleanup.
 */
export class ProgressBar {
  private nextDraw = performance.now() + FIRST_DRAW_MS;
  private isDrawn = false;

  constructor(
    private readonly stream: TerminalStream & { write(text: string): unknown },
    env: NodeJS.ProcessEnv = process.env,
  ) {
    if (!stream.isTTY || env.TERM === "dumb") this.nextDraw = Infinity;
  }

  update(done: number, total: number): void {
    const now = performance.now();
    if (now < this.nextDraw || total <= 0) return;
    this.nextDraw = now + REDRAW_MS;
    // A line that wrapped could not be redrawn.
    const room = (this.stream.columns || 80) - 1;
    const all = formatCount(total);
    const counts = `${formatCount(done).padStart(all.length)} of ${all} files`;
    const width = Math.min(BAR_WIDTH, room - counts.length - 1);
    const filled = Math.floor(width * Math.min(1, done / total));
    const bar = width > 0 ? `${"█".repeat(filled)}${"░".repeat(width - filled)} ` : "";
    this.stream.write(CLEAR_LINE + (bar + counts).slice(0, room));
    this.isDrawn = true;
  }

  /** The latest line of a build. */
  show(line: string): void {
    const now = performance.now();
    if (now < this.nextDraw) return;
    this.nextDraw = now + REDRAW_MS;
    this.stream.write(CLEAR_LINE + clip(printable(line), (this.stream.columns || 80) - 1));
    this.isDrawn = true;
  }

  finish(): void {
    if (this.isDrawn) this.stream.write(CLEAR_LINE);
    this.isDrawn = false;
    this.nextDraw = Infinity;
  }
}
