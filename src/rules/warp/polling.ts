// Loops that read one place in memory again and again until another thread changes it.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { runsOnDevice } from "../../model/sides.js";
import { constantOf } from "../../model/values.js";
import { isDeclaredWith } from "../../model/variables.js";
import {
  argumentsOf,
  calleeOf,
  closest,
  contains,
  field,
  firstToken,
  LOOPS,
  operatorOf,
  rootToken,
  unwrapped,
  WRITES,
  wordsOf,
  writtenBy,
} from "../../parse/nodes.js";
import { isSameNode, type SyntaxNode } from "../../parse/tree.js";
import type { TokenRange } from "../../scan/directives.js";

export interface Poll {
  loop: SyntaxNode;
  /** The expression that reads, and the token of the variable that it reads. */
  read: SyntaxNode;
  root: number;
  /** Whether it also marks the place as taken, as a lock does. */
  takes: boolean;
}

const ATOMIC = /^atomic(CAS|Exch|Add|Sub|Or|Max)(?:_block|_system)?$/;
const FRESH_LOAD =
  /^(?:load|__ldcv|__ldcg|ThreadLoad|\w*(?:load|ld|read)_?(?:acq|relaxed|volatile)\w*|\w*(?:atomic|volatile)_?(?:load|read)\w*)$/i;
const PART_OF_A_POLL = /volatile|atomic|load|ldc|acq|relaxed/gim;
const PASSES_TIME = /sleep|fence|clock|backoff|pause|yield|shfl|syncwarp|^u?min$|^assert$|_cast$/i;
const VOTE = /^_*(?:any|all|ballot)(?:_sync)?$/;

const pollsByFile = new WeakMap<AnalysedFile, Poll[]>();

export function pollsIn(file: AnalysedFile): Poll[] {
  const polls = pollsByFile.get(file) ?? findPolls(file);
  pollsByFile.set(file, polls);
  return polls;
}

function findPolls(file: AnalysedFile): Poll[] {
  const { tokens, outline } = file;
  const mayPoll = (name: string): boolean => name === "volatile" || ATOMIC.test(name) || FRESH_LOAD.test(name);
  const candidates = file.surroundings.isCuda ? tokens.namesMatching(PART_OF_A_POLL) : [];
  const signs = new Set(candidates.filter(mayPoll));
  if (signs.size === 0) return [];
  const volatiles = volatileNames(file, candidates);
  const isWorthAParse = (keyword: number): boolean => {
    const inSight = [volatiles.get(undefined), volatiles.get(outline.functionAt(keyword)?.first)];
    const loop = aroundLoop(file, keyword);
    const isVolatile = (word: string, token: number): boolean =>
      inSight.some((names) => names?.has(word)) && !tokens.isMember(token);
    return tokens.words(loop).some((word, at) => signs.has(word) || isVolatile(word, loop.first + at));
  };
  const isDeviceLoop = (keyword: number): boolean =>
    tokens.directiveOf(keyword)
      ? tokens.words(outline.declarationAround(keyword)).some((word) => ATOMIC.test(word))
      : runsOnDevice(file, keyword);
  return tokens
    .findAny(["while", "for"])
    .filter((keyword) => file.branches.isLive(keyword) && !isCounted(file, keyword) && isDeviceLoop(keyword))
    .filter(isWorthAParse)
    .map((keyword) => file.syntax.nodeAt(keyword))
    .flatMap((loop) => (LOOPS.includes(loop.type) ? (pollOf(file, loop) ?? []) : []));
}

/** The names that stand in a statement with `volatile`, by the first token of their function, if they have one. */
function volatileNames(file: AnalysedFile, candidates: readonly string[]): Map<number | undefined, Set<string>> {
  const { tokens, outline, surroundings } = file;
  const byFunction = new Map<number | undefined, Set<string>>();
  for (const token of tokens.findAny(candidates.filter((name) => surroundings.expandsTo(name, ["volatile"])))) {
    const owner = (outline.functionAt(token) ?? outline.functionDefinedAt(token))?.first;
    const names = byFunction.get(owner) ?? new Set();
    byFunction.set(owner, names);
    for (let at = token, end = outline.statementEnd(token); at <= end; at++)
      if (tokens.isName(at) && /^[,;=[)]$/.test(tokens.wordAfter(at))) names.add(tokens.word(at));
  }
  return byFunction;
}

/** The loop itself where braces show its extent, and else its function. */
function aroundLoop({ tokens, outline }: AnalysedFile, keyword: number): TokenRange {
  const close = tokens.partner(keyword + 1);
  const body = tokens.next(close);
  const before = tokens.partner(tokens.previous(keyword));
  if (tokens.word(body) === "{" && tokens.partner(body) > body) return { first: keyword, last: tokens.partner(body) };
  if (tokens.word(body) === ";" && tokens.wordBefore(before) === "do") return { first: before, last: close };
  return outline.declarationAround(keyword);
}

/** `for (…; i < n; i++)` ends by itself. Most loops are of this kind, and need no tree. */
function isCounted({ tokens }: AnalysedFile, keyword: number): boolean {
  const header = tokens.words({ first: keyword + 2, last: Math.max(keyword, tokens.partner(keyword + 1) - 1) });
  const [first, second] = [header.indexOf(";"), header.lastIndexOf(";")];
  return first < second && tokens.isName(keyword + first + 3) && header.includes(header[first + 1] ?? "", second);
}

function pollOf(file: AnalysedFile, loop: SyntaxNode): Poll | undefined {
  const calls = loop.descendantsOfType("call_expression");
  // A barrier in the loop holds every thread of the block there, so none is left behind.
  if (calls.some((call) => calleeOf(file, call).startsWith("__syncthreads"))) return undefined;
  const targets = loop.descendantsOfType(WRITES).flatMap((write) => writtenBy(write) ?? []);
  const locals = targets.filter(({ type }) => type === "identifier");
  const changing = new Set(locals.flatMap((local) => wordsOf(file, local)));
  const polls = [...calls.map((call) => pollingCall(file, loop, call)), ...volatileReads(file, loop)].filter(
    (poll): poll is Poll =>
      !!poll && !wordsOf(file, poll.read).some((word) => changing.has(word)) && decidesExit(file, poll),
  );
  const isVote = (call: SyntaxNode): boolean => VOTE.test(calleeOf(file, call));
  const isIdle = (call: SyntaxNode): boolean =>
    PASSES_TIME.test(calleeOf(file, call)) || isVote(call) || polls.some(({ read }) => contains(read, call));
  const onlyWaits = locals.length === targets.length && calls.every(isIdle);
  // A loop that does the work and ends on a vote keeps the lock's holder running.
  if (!onlyWaits && calls.some(isVote)) return undefined;
  return polls.find(({ takes }) => takes) ?? (onlyWaits ? polls[0] : undefined);
}

function pollingCall(file: AnalysedFile, loop: SyntaxNode, read: SyntaxNode): Poll | undefined {
  const name = calleeOf(file, read);
  const [address, ...operands] = argumentsOf(read);
  const place = field(field(read, "function"), "argument") ?? address;
  if (!place) return undefined;
  const poll = { loop, read, root: rootToken(file, place), takes: false };
  if (FRESH_LOAD.test(name)) return poll;
  const [first, second] = operands.map((operand) => wordsOf(file, operand).join(""));
  const operation = ATOMIC.exec(name)?.[1];
  // A compare-and-swap against what it has just read is a retry, and always gets through in some lane.
  if (operation === "CAS" && wordsOf(file, operands[0]).includes(file.tokens.word(poll.root))) return undefined;
  if (operation === "CAS" || operation === "Exch") return { ...poll, takes: first !== second };
  if (operation && constantOf(file, operands[0]) === 0) return poll;
  return operation === "Or" ? { ...poll, takes: true } : undefined;
}

function volatileReads(file: AnalysedFile, loop: SyntaxNode): Poll[] {
  const casts = loop.descendantsOfType("type_qualifier").filter((node) => wordsOf(file, node)[0] === "volatile");
  const names = loop
    .descendantsOfType("identifier")
    .filter((name) => isDeclaredWith(file, firstToken(file, name), "volatile"));
  return [...names, ...casts.flatMap((cast) => closest(cast, "cast_expression", "call_expression") ?? [])].map(
    (start) => {
      let read = start;
      const isPart = (outer: SyntaxNode): boolean =>
        outer.type === "parenthesized_expression" || contains(field(outer, "argument"), read);
      while (read.parent && isPart(read.parent)) read = read.parent;
      return { loop, read, root: rootToken(file, start), takes: false };
    },
  );
}

/** The loop's own condition, and those of the `if`s that leave it. */
function exitConditions(loop: SyntaxNode): SyntaxNode[] {
  const jumps = loop
    .descendantsOfType(["break_statement", "return_statement", "goto_statement"])
    .filter((jump) => jump.type !== "break_statement" || contains(closest(jump, ...LOOPS, "switch_statement"), loop));
  const tests = jumps.map((jump) => closest(jump, "if_statement")).filter((test) => test && contains(loop, test));
  return [loop, ...tests].flatMap((statement) => field(statement, "condition") ?? []);
}

/** Whether the value read ends the loop: directly, through a variable, or through a flag that it leads to. */
function decidesExit(file: AnalysedFile, { loop, read }: Poll): boolean {
  if (!isSameNode(closest(read, ...LOOPS), loop)) return false;
  const exits = exitConditions(loop);
  if (exits.some((exit) => contains(exit, read))) return true;
  const tested = new Set(exits.flatMap((exit) => wordsOf(file, exit)));
  const statement = closest(read, "expression_statement", "declaration", "if_statement");
  if (!statement || !contains(loop, statement)) return false;
  return statement.descendantsOfType(WRITES).some((write) => {
    const target = writtenBy(write);
    const isPlain = write.type === "init_declarator" || operatorOf(write) === "=";
    return isPlain && !!target && tested.has(wordsOf(file, unwrapped(file, target)).join(""));
  });
}
