// What a list of words may expand to, over every branch at once.
import { addTo } from "../../text/lists.js";
import { flagAt, unquote } from "../flags.js";
import type { Family } from "./family.js";
import type { Assignment, MakeRule, Script } from "./script.js";
import { type FunctionCall, functionCalls, splitWords, type Word } from "./words.js";

export interface Expansion {
  /** Each list of words that was met, apart, since a flag and its value stand in one list. */
  lists: { words: string[]; isCertain: boolean }[];
  /** The variables that were read. */
  variables: Set<string>;
  /** Those among them that nothing sets. */
  unset: Set<string>;
  /** Whether a part is known only when the build runs. */
  isComputed: boolean;
}

const HARMLESS_PROGRAM =
  /^\s*(?:\S*[-_]config|pkgconf|uname|date|git|find|ls|pwd|which|dirname|basename|getconf|nproc)\b/;
const MAKE_VARIABLE = /^\$+(?:[({]([\w.-]+)(?::[^=]*=(.*))?[)}]|([A-Za-z]))$/;
const SHELL_VARIABLE = /^\$(?:\{(\w+)(?:\[@\]|:?[-=](.*))?\}|(\w+))$/;

export class Variables {
  private readonly assignments = new Map<string, [Assignment, Script][]>();
  private readonly programs = new Map<string, Expansion>();

  constructor({ scripts, callers }: Family) {
    for (const script of [...scripts, ...callers]) {
      for (const one of script.assignments) addTo(this.assignments, one.name, [one, script]);
    }
  }

  of(name: string): [Assignment, Script][] {
    return this.assignments.get(name) ?? [];
  }

  /** `expand` for the word that names a command's program. Most scripts have few different ones. */
  expandProgram(script: Script, word: Word): Expansion {
    const known = this.programs.get(word.text) ?? this.expand(script, [word]);
    this.programs.set(word.text, known);
    return known;
  }

  /** The variable that a word consists of. */
  static nameIn({ dialect }: Script, word: string): string | undefined {
    const match = (dialect === "make" ? MAKE_VARIABLE : SHELL_VARIABLE).exec(unquote(word));
    return match?.[1] ?? match?.[3];
  }

  expand(script: Script, words: Word[], rule?: MakeRule): Expansion {
    const expansion: Expansion = { lists: [], variables: new Set(), unset: new Set(), isComputed: false };
    this.addList(script, words, true, expansion, rule);
    return expansion;
  }

  private addList(script: Script, words: Word[], isCertain: boolean, into: Expansion, rule?: MakeRule): void {
    const list = { words: [] as string[], isCertain };
    const texts = words.map(({ text }) => text);
    into.lists.push(list);
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word;
      if (word.text === "-o" || /^-M[FT]$|^\d?>$/.test(word.text)) list.words.push(texts[index++] as string, "");
      else if (flagAt(texts, index, true)?.length === 2) list.words.push(word.text, texts[++index] as string);
      else if (!this.addWord(script, word, isCertain, into, rule)) list.words.push(word.text);
    }
  }

  /** False for a word that stands for itself. */
  private addWord(script: Script, word: Word, isCertain: boolean, into: Expansion, rule?: MakeRule): boolean {
    const text = unquote(word.text);
    if (!text.startsWith("$") && !text.startsWith("`")) return false;
    if (script.dialect === "make" && /^\$+\(?[<^+?]\)?$/.test(text)) {
      const { prerequisites = [] } = rule ?? {};
      into.isComputed ||= !rule;
      this.addList(script, text.includes("<") ? prerequisites.slice(0, 1) : prerequisites, false, into);
      return true;
    }
    const [, long, other, short] = (script.dialect === "make" ? MAKE_VARIABLE : SHELL_VARIABLE).exec(text) ?? [];
    const name = long ?? short;
    if (other !== undefined) into.lists.push({ words: other.split(" "), isCertain: false });
    if (name && (other === undefined || script.dialect === "shell")) this.addVariable(name, isCertain, into, rule);
    if (name) return true;
    const [call] = script.dialect === "make" ? functionCalls(script.text, word) : [];
    if (call?.start === word.start && call.end === word.end) this.addCall(script, call, isCertain, into, rule);
    else if (
      /^(?:`|\$+\()[\w./-]+ |^\$[@*\d]$/.test(text) &&
      !call &&
      !(script.dialect === "make" && text.length === 2)
    ) {
      into.isComputed ||= !HARMLESS_PROGRAM.test(text.replace(/^[`$(]+/, ""));
    } else if (/^\$[({][\w-]*\$/.test(text)) into.isComputed = true;
    else return false;
    return true;
  }

  private addVariable(name: string, isCertain: boolean, into: Expansion, rule?: MakeRule): void {
    if (into.variables.has(name)) return;
    into.variables.add(name);
    const all = this.of(name);
    if (all.length === 0) into.unset.add(name);
    if (/^\d+$/.test(name)) into.isComputed = true;
    const lastReset = all.findLastIndex(
      ([{ operator, words }, script]) =>
        operator.text !== "+=" && !words.some(({ text }) => Variables.nameIn(script, text) === name),
    );
    for (const [index, [one, script]] of all.entries()) {
      into.isComputed ||= one.operator.text === "!=";
      this.addList(script, one.words, isCertain && one.isCertain && index >= lastReset, into, rule);
    }
  }

  private addCall(
    script: Script,
    { name, args }: FunctionCall,
    isCertain: boolean,
    into: Expansion,
    rule?: MakeRule,
  ): void {
    const lists = args.map((span) => splitWords(script.text, span));
    const [first = [], second = []] = lists;
    const add = (...chosen: Word[][]): void => {
      for (const words of chosen) this.addList(script, words, false, into, rule);
    };
    const head = first.map(({ text }) => text);
    if (name === "shell") {
      into.isComputed ||= !HARMLESS_PROGRAM.test(head.join(" "));
      into.lists.push({
        words: head.map(unquote).filter((text) => /\.\w+$|(?:^|\/)(?:nvcc|hipcc)$/.test(text)),
        isCertain: false,
      });
    } else if (name === "addprefix" && flagAt(head, 0, true)?.flag.action) into.isComputed = true;
    else if (name === "addprefix" && head[0]?.startsWith("-")) into.lists.push({ words: [], isCertain: false });
    else if (name === "patsubst" || (name === "subst" && /^\.\w+$/.test(second[0]?.text ?? ""))) add(second);
    else if (name === "addsuffix" || (name === "filter" && head.every((text) => text.startsWith("%.")))) add(first);
    else if (name === "foreach" && lists[2]?.length === 2 && /^-+gen/.test(lists[2][0]?.text ?? ""))
      this.addList(script, lists[2], isCertain, into);
    else if (name === "if") add(...lists.slice(1));
    else if (name === "or") add(...lists);
    else if (name === "call" || name === "subst" || name === "value") into.isComputed = true;
    else add(lists.at(-1) ?? []);
  }
}
