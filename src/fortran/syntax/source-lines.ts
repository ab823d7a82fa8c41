// Writes statements as lines of a file's form.
import { joined } from "../../text/lists.js";
import type { SourceForm } from "./reader.js";

const FREE_WIDTH = 120;
const OPENS = /^(?:if\b.*\bthen|else)$/i;
const CLOSES = /^(?:end if|else)$/i;

export function sourceLines(statements: string[], indent: string, form: SourceForm, label = ""): string[] {
  let depth = 0;
  const each = statements.map((text, index) => {
    if (/^[#!]/.test(text)) return [text];
    depth = Math.max(0, depth - Number(CLOSES.test(text)));
    const own = index === 0 ? label : "";
    const margin = form.isFixed ? own.padEnd(6) + indent.slice(6, 24).replace(/\t/g, " ") : indent + (own && `${own} `);
    const lines = broken(margin + "  ".repeat(depth), text, form);
    depth += Number(OPENS.test(text));
    return lines;
  });
  return joined(each);
}

/** Between tokens, so that macros stay whole. */
function broken(margin: string, text: string, { isFixed, width }: SourceForm): string[] {
  const limit = isFixed ? width : FREE_WIDTH;
  if (margin.length + text.length <= limit) return [margin + text];
  const again = isFixed ? "     &" : `${margin.replace(/\S/g, " ")}  & `;
  const lines = [margin];
  for (const piece of text.match(/(?:'[^']*'|"[^"]*"|[^'", (])*[, (]* */g) ?? []) {
    const line = lines.pop() ?? "";
    if (line.length + piece.length <= limit || line === margin) lines.push(line + piece);
    else lines.push(isFixed ? line : `${line}&`, again + piece);
    while (isFixed && (lines.at(-1) ?? "").length > limit) {
      const full = lines.pop() ?? "";
      lines.push(full.slice(0, limit), again + full.slice(limit));
    }
  }
  return lines;
}
