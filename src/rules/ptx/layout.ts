// Puts C++ statements in the place of an asm statement, in the file's own layout.
import type { AnalysedFile } from "../../model/analysed-file.js";
import { commentsIn } from "../../ptx/parse.js";
import type { Translated } from "../../ptx/statement.js";
import type { TokenRange } from "../../scan/directives.js";
import { type Edit, insert, type Piece, replace } from "../../text/edits.js";
import { indentAt, lineEndAt } from "../../text/lines.js";
import type { AsmSource } from "./asm-statement.js";

export function replaceAsm(
  file: AnalysedFile,
  asm: AsmSource,
  translated: Translated,
  expressions: TokenRange[],
): Edit {
  const { tokens, text } = file;
  const statements = translated.statements.map((pieces) =>
    pieces.map((piece): Piece => (typeof piece === "string" ? piece : tokens.span(expressions[piece] as TokenRange))),
  );
  const comments = [...commentsBetween(file, asm, expressions), ...translated.comments].map(
    (comment) => `/* ${comment.replaceAll("*/", "* /").replace(/\\?\s*\n\s*/g, " ")} */`,
  );
  const [only = []] = statements;
  // An `if` of ours would take the `else` that follows the asm statement.
  if (statements.length === 1 && !/^(?:if|const) /.test(String(only[0]))) {
    const withoutSemicolon = [...only.slice(0, -1), String(only.at(-1)).slice(0, -1)];
    return replace(tokens.span(asm), ...comments.map((comment) => `${comment} `), ...withoutSemicolon);
  }
  const start = tokens.start(asm.first);
  const indent = indentAt(text, start);
  const newLine = (asm.macro ? " \\" : "") + lineEndAt(text, start) + indent;
  const lines = [...comments.map((comment) => [comment]), ...statements];
  const block = ["{", ...lines.flatMap((line) => [newLine + indentStep(indent), ...line]), `${newLine}}`];
  const endsHere = tokens.next(asm.last) === asm.last + 1 && tokens.text[tokens.end(asm.last)] === ";";
  if (endsHere) return replace(tokens.span({ first: asm.first, last: asm.last + 1 }), ...block);
  return replace(tokens.span(asm), "do ", ...block, " while (0)");
}

function indentStep(indent: string): string {
  if (indent.includes("\t")) return "\t";
  return indent.length > 0 && indent.length % 4 === 0 ? "    " : "  ";
}

/** The C++ comments between the statement's tokens. Those inside an operand go along with it. */
function commentsBetween({ tokens, text }: AnalysedFile, asm: AsmSource, expressions: TokenRange[]): string[] {
  const comments: string[] = [];
  for (let token = asm.first; token < asm.last; token++) {
    if (expressions.some(({ first, last }) => first <= token && token < last)) continue;
    const gap = text.slice(tokens.end(token), tokens.start(token + 1));
    if (gap.includes("/")) comments.push(...commentsIn(gap));
  }
  return comments;
}

/** A declaration at the start of a block. */
export function declareIn({ tokens, text }: AnalysedFile, brace: number, declaration: string): Edit {
  const end = tokens.end(brace);
  const first = tokens.start(tokens.next(brace));
  const separator = text.slice(end, first).includes("\n") ? lineEndAt(text, end) + indentAt(text, first) : " ";
  return insert(end, separator + declaration);
}
