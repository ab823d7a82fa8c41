import type { Span } from "../../text/edits.js";
import { readCommands } from "./parse-commands.js";
import { emptyScript, type Script } from "./script.js";
import { splitWords } from "./words.js";

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*\\?(["']?)([A-Za-z_][\w-]*)\1[^\n]*\n([\s\S]*?\n)??[ \t]*\2(?=\r?\n|$)/g;

export function parseShell(path: string, text: string): Script {
  const script = emptyScript(path, text, "shell");
  const documents = hereDocuments(text);
  const between = [...documents, { start: text.length }].map(({ start }, index) => ({
    start: documents[index - 1]?.end ?? 0,
    end: start,
  }));
  const commands = readCommands(
    script,
    between.flatMap((span) => splitWords(text, span, true)),
  );
  script.code = [...commands, ...documents].sort((a, b) => a.start - b.start);
  return script;
}

function hereDocuments(text: string): Span[] {
  return [...text.matchAll(HERE_DOCUMENT)].map(({ 0: whole, index }) => ({
    start: text.indexOf("\n", index) + 1,
    end: index + whole.length,
  }));
}
