// Fitting text to a terminal's width.

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\p{Emoji_Presentation}]/gu;
const UNSEEN = /[\p{Mn}\p{Me}\p{Cf}]/gu;

/** The terminal cells that the text takes. */
export function widthOf(text: string): number {
  return [...text.replace(UNSEEN, "").replace(WIDE, "  ")].length;
}

export function clip(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = "";
  let used = 0;
  for (const character of text) {
    used += widthOf(character);
    if (used >= width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** A word that is wider than a line gets one to itself. `::` never starts a line, where CI would obey it. */
export function wrap(text: string, width: number): string[] {
  return wrapWords(text.split(/ (?!\s*::)/), width);
}

export function wrapWords(words: string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} ${word}`) <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Puts the label in front of the first line, and indents the others as far. */
export function hanging(label: string, indent: number, lines: string[]): string[] {
  return lines.map((line, index) => (index === 0 ? label : " ".repeat(indent)) + line);
}
