// The charts repeat numbers that stand beside them as text, so a screen reader skips them.
import { html, type Markup } from "./markup.js";

/** A value, and the class that colours it. */
export type Segment = [value: number, tone: string];

/** The segments side by side, in a bar that `whole` would fill. */
export function bar(segments: Segment[], whole: number): Markup {
  const parts = segments
    .filter(([value]) => value > 0)
    .map(([value, tone]) => html`<i class="${tone}" style="width:${((100 * value) / whole).toFixed(2)}%"></i>`);
  return html`<span class="bar" aria-hidden="true">${parts}</span>`;
}

export function ring(part: number, whole: number): Markup {
  const share = whole === 0 ? 100 : (100 * part) / whole;
  return html`<svg class="ring" viewBox="0 0 40 40" aria-hidden="true">
<circle class="${share < 100 ? "fix" : "automatic"}" cx="20" cy="20" r="16"/>
<circle class="automatic" cx="20" cy="20" r="16" pathLength="100" stroke-dasharray="${share.toFixed(2)} 100"/>
</svg>`;
}
