import type { Span } from "../../text/edits.js";
import { commandsIn, fromProgram, type Script, simpleCommands } from "./script.js";
import { afterBracket, splitWords, type Word } from "./words.js";

const HERE_DOCUMENT = /<<-?[ \t]*(["']?)([A-Za-z_]\w*)\1[^\n]*\n([\s\S]*?\n)??[ \t]*\2(?=\r?\n|$)/g;
const DECLARES = /^(?:export|local|readonly|declare)$/;

export function parseShell(path: string, text: string): Script {
  const script: Script = { path, text, dialect: "shell", assignments: [], commands: [], includes: [], code: [] };
  const words = outsideHereDocuments(text).flatMap((span) => splitWords(text, span, true));
  let depth = 0;
  for (const all of simpleCommands(words)) {
    const [first, last] = [all[0] as Word, all.at(-1) as Word];
    script.code.push({ start: first.start, end: last.end });
    if (/^(?:if|case|for|while|until)$/.test(first.text)) depth++;
    if (/^(?:fi|esac|done)$/.test(first.text)) depth--;
    const command = fromProgram(all);
    const isDeclaration = DECLARES.test(command[0]?.text ?? "");
    for (const word of isDeclaration ? all : all.slice(0, all.length - command.length))
      readAssignment(script, word, depth === 0);
    if (/^(?:\.|source)$/.test(command[0]?.text ?? "")) script.includes.push(...command.slice(1, 2));
    else if (command.length > 0 && !isDeclaration) script.commands.push({ words: command });
    for (const word of all) readSubstitutions(script, word);
  }
  return script;
}

function outsideHereDocuments(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (const match of text.matchAll(HERE_DOCUMENT)) {
    spans.push({ start, end: text.indexOf("\n", match.index) + 1 });
    start = match.index + match[0].length;
  }
  return [...spans, { start, end: text.length }];
}

function readAssignment({ text, assignments }: Script, word: Word, isCertain: boolean): void {
  const [, name, sign, rest = ""] = /^(\w+)(\+?=)(.*)$/s.exec(word.text) ?? [];
  if (!name || !sign) return;
  const start = word.end - rest.length;
  const margin = /^(?:"[^"]*"|'[^']*'|\(.*\))$/s.test(rest) ? 1 : 0;
  const value = { start: start + margin, end: word.end - margin };
  const operator = { start: start - sign.length, end: start, text: sign };
  assignments.push({ name, operator, value, words: splitWords(text, value), isCertain });
}

function readSubstitutions({ text, commands }: Script, word: Word): void {
  for (const match of word.text.matchAll(/\$\((?!\()|`([^`]*)`/g)) {
    const open = word.start + match.index + (match[1] === undefined ? 1 : 0);
    const end = match[1] === undefined ? afterBracket(text, open, word.end) - 1 : open + 1 + match[1].length;
    commands.push(...commandsIn(text, { start: open + 1, end }));
  }
}
