// Finds the uses of macros that put PTX together from their arguments.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { onlyDefinition } from "../../model/expansion.js";
import { Answers } from "../../model/reading.js";
import { joined } from "../../text/lists.js";
import { type AsmSource, findAsmStatements } from "./asm-statement.js";
import { isAssembled } from "./ptx-source.js";

const assembling = new Answers<string, boolean>(false);

/** Whether the statement is the body of a macro that is written out at each use. */
export function isWrittenOut(file: AnalysedFile, asm: AsmSource): boolean {
  return !!asm.macro && !!onlyDefinition(file, asm.macro.name) && isAssembled(file, asm);
}

/** In code that an AMD build compiles: those that stand for such statements, and those that give a part of one. */
export function assemblingUses(file: AnalysedFile, statements: AsmSource[]): number[] {
  const { tokens, surroundings, branches } = file;
  const isMacro = (name: string): boolean => surroundings.macro(name).length > 0;
  const names = surroundings.files.some(({ hasAsmMacro }) => hasAsmMacro) ? tokens.names.filter(isMacro) : [];
  const parts = statements.filter((asm) => !asm.macro && isAssembled(file, asm)).map((asm) => partsOf(file, asm));
  // A list of cases is a macro that is given another one's name.
  const orItsList = (use: number): number => {
    const around = tokens.previous(tokens.enclosing(use));
    return tokens.wordAfter(use) !== "(" && isMacro(tokens.word(around)) ? around : use;
  };
  return [...tokens.findAny(names.filter((name) => assembles(file, name))).map(orItsList), ...joined(parts)]
    .filter((use) => !tokens.directiveOf(use) && isMacro(tokens.word(use)) && branches.isLive(use))
    .sort((a, b) => a - b);
}

function partsOf({ tokens }: AnalysedFile, { first, last }: AsmSource): number[] {
  const parts: number[] = [];
  for (let at = first; at < last; at++) if (tokens.enclosing(at) === tokens.partner(last)) parts.push(at);
  return parts;
}

function assembles(file: AnalysedFile, name: string): boolean {
  return assembling.get(file, name, () => {
    const definitions = file.surroundings.macro(name);
    if (definitions.some(({ body }) => body.some((word) => assembles(file, word)))) return true;
    const definition = definitions[0]?.body.length ? onlyDefinition(file, name) : undefined;
    const home = definition && file.read(definition.path);
    return !!home && findAsmStatements(home).some((asm) => asm.macro?.name === name && isAssembled(home, asm));
  });
}
