import type { MacroDefinition } from "../../facts/file-facts.js";
import { DEVICE_TABLE, type NameEntry } from "../../mappings/tables.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { callAt } from "../../scan/lists.js";
import { replace } from "../../text/edits.js";
import type { Rule, RuleOptions, RuleOutput } from "../rule.js";
import { targetOf, useOf } from "./targets.js";

/** `a ## b ## c` in a macro's body. */
interface Paste {
  macro: string;
  /** Where it starts in the body. */
  index: number;
  /** Text, or the position of a parameter. */
  pieces: (string | number)[];
}

/** What one use of the macro makes of a paste. */
interface Pasted {
  at: number;
  name: string;
  entry?: NameEntry;
  parts: { text: string; argument?: number }[];
}

const CUDA_PREFIX = /^(?:cu|CU|nv|NV|nccl|NCCL|__nv|make_cu)/;

export const pastedName: Rule = {
  id: "pasted-name",
  severity: "error",
  summary: "Translates CUDA names that a macro puts together with ##",
  problem: "No token spells the whole name, and HIP's name may not follow the macro's pattern.",
  advice: "Write the HIP name out at this use of the macro.",
  example: { cuda: "#define RT(name) cuda##name", hip: "#define RT(name) hip##name" },
  apply(file, out, options) {
    for (const { path, macros, pastingMacros } of file.surroundings.files) {
      for (const macro of pastingMacros.filter((name) => file.tokens.has(name))) {
        const pastes = (macros.get(macro) ?? []).flatMap((definition) => pastesIn(macro, definition));
        for (const paste of pastes) translatePaste(file, paste, path === file.path, out, options);
      }
    }
  },
};

function pastesIn(macro: string, { body, parameters = [] }: MacroDefinition): Paste[] {
  const pastes: Paste[] = [];
  for (let index = body.indexOf("##") - 1; index >= 0; ) {
    const words = [body[index] ?? ""];
    let end = index;
    for (; body[end + 1] === "##"; end += 2) words.push(body[end + 2] ?? "");
    const pieces = words.map((word) => (parameters.includes(word) ? parameters.indexOf(word) : word));
    const isMember = /^(?:\.|->)$/.test(body[index - 1] ?? "");
    if (!isMember && words.every((word) => /^\w+$/.test(word))) pastes.push({ macro, index, pieces });
    index = body.indexOf("##", end + 1) - 1;
  }
  return pastes;
}

function translatePaste(
  file: AnalysedFile,
  paste: Paste,
  isHere: boolean,
  out: RuleOutput,
  options: RuleOptions,
): void {
  const [head] = paste.pieces;
  if (typeof head === "string" && !CUDA_PREFIX.test(head)) {
    if (!isHere && !file.facts.namesHip) translatePortedPaste(file, paste, head, out, options);
    return;
  }
  const uses = usesOf(file, paste);
  if (uses.length > 0 && uses.every(({ entry }) => !entry)) return;
  const prefix = typeof head === "string" ? hipPrefix(file, paste, options) : undefined;
  if (typeof head === "string" && prefix !== undefined && isHere) renamePrefix(file, paste, prefix, out);
  for (const use of uses) checkUse(file, use, prefix, out, options);
}

/** The macro's header was ported before this file, so `hip##name` still stands for one of CUDA's prefixes here. */
function translatePortedPaste(
  file: AnalysedFile,
  paste: Paste,
  head: string,
  out: RuleOutput,
  options: RuleOptions,
): void {
  const prefixes = head.startsWith("hip") ? ["cuda", "cu"] : head.startsWith("HIP") ? ["CUDA", "CU"] : [];
  const readings = prefixes.map((prefix) => {
    const pieces = [prefix + head.slice("hip".length), ...paste.pieces.slice(1)];
    return usesOf(file, { ...paste, pieces }).filter(({ entry }) => entry);
  });
  for (const use of readings.find((uses) => uses.length > 0) ?? []) checkUse(file, use, head, out, options);
}

function usesOf({ tokens, names, branches }: AnalysedFile, { macro, pieces }: Paste): Pasted[] {
  return tokens.find(macro).flatMap((at) => {
    const around = tokens.directiveOf(at)?.macro;
    const call = (around && at < around.body.first) || branches.isLeftAlone(at) ? undefined : callAt(tokens, at);
    if (!call) return [];
    const parts: Pasted["parts"] = [];
    for (const piece of pieces) {
      if (typeof piece === "string") parts.push({ text: piece });
      else {
        const arg = call.args[piece];
        if (!arg || arg.first !== arg.last || around?.parameters?.includes(tokens.word(arg.first))) return [];
        parts.push({ text: tokens.word(arg.first), argument: arg.first });
      }
    }
    const name = parts.map(({ text }) => text).join("");
    const entry = names.get(name);
    const isCudas = entry && !entry.guessed && (entry.table !== DEVICE_TABLE || entry.hip !== name);
    return [{ at, name, entry: isCudas ? entry : undefined, parts }];
  });
}

/** The start that most of the names that fit the paste have in HIP. Every file that uses the macro gets the same. */
function hipPrefix({ names }: AnalysedFile, { pieces }: Paste, options: RuleOptions): string | undefined {
  const head = String(pieces[0]);
  const shape = new RegExp(`^${pieces.map((piece) => (typeof piece === "string" ? piece : "\\w*")).join("")}$`);
  const votes = new Map<string, number>();
  for (const name of names.startingWith(head).filter((candidate) => shape.test(candidate))) {
    const entry = names.get(name);
    const target = entry && targetOf(entry, options);
    const rest = name.slice(head.length);
    if (!target?.endsWith(rest)) continue;
    const prefix = target.slice(0, target.length - rest.length);
    votes.set(prefix, (votes.get(prefix) ?? 0) + 1);
  }
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0];
}

function renamePrefix(
  { tokens }: AnalysedFile,
  { macro, index, pieces }: Paste,
  prefix: string,
  out: RuleOutput,
): void {
  for (const directive of tokens.directives) {
    if (directive.macro?.name !== macro) continue;
    const token = directive.macro.body.first + index;
    const isThisPaste = tokens.word(token) === pieces[0] && tokens.wordAfter(token) === "##";
    if (isThisPaste && prefix !== pieces[0]) out.edit(replace(tokens.span(token), prefix));
  }
}

function checkUse(
  file: AnalysedFile,
  use: Pasted,
  prefix: string | undefined,
  out: RuleOutput,
  options: RuleOptions,
): void {
  const { at, name, entry } = use;
  const parts = use.parts.map((part, index) => (index === 0 && prefix !== undefined ? { text: prefix } : part));
  const made = parts.map(({ text }) => text).join("");
  if (!entry) {
    if (made !== name) out.report(at, `this use pasted ${name}, which is not CUDA's, and now pastes ${made}`);
    return;
  }
  const target = targetOf(entry, options);
  const repair = target === undefined || target === made ? undefined : argumentGiving(parts, target);
  out.count(useOf({ name, entry }, target === made || repair ? target : undefined));
  if (entry.support) out.needs(entry.support, at);
  for (const { argument } of parts) if (argument !== undefined) out.own(argument);
  if (repair) out.edit(replace(file.tokens.span(repair.argument), repair.text));
  else if (target === undefined)
    out.report(at, `${name}, pasted here, has no HIP counterpart`, { advice: entry.advice, subject: name });
  else if (target !== made) out.report(at, `this use pastes ${made}, but HIP calls it ${target}`);
}

/** The one argument to change so that the paste spells the target. */
function argumentGiving(parts: Pasted["parts"], target: string): { argument: number; text: string } | undefined {
  const texts = parts.map(({ text }) => text);
  for (const [index, { argument }] of parts.entries()) {
    const [before, after] = [texts.slice(0, index).join(""), texts.slice(index + 1).join("")];
    const text = target.slice(before.length, target.length - after.length);
    if (argument !== undefined && before + text + after === target && /^\w+$/.test(text)) return { argument, text };
  }
  return undefined;
}
