// Loops that read one place in memory again and again until another thread changes it.

import type { AnalysedFile } from "../../model/analysed-file.js";
import { runsOnDevice } from "../../model/sides.js";
import { constantOf } from "../../model/values.js";
import { isDeclaredWith } from "../../model/variables.js";
import { forksWithin } from "../../parse/forks.js";
import { type Loop, loopAround, loopAt } from "../../parse/loops.js";
import type { TokenRange } from "../../scan/directives.js";
import type { Call } from "../../scan/lists.js";
import { picked } from "../../text/lists.js";
import { callsIn, castAround, postfixFrom, rootOf, writesIn } from "./loop-body.js";

export interface Poll {
  loop: Loop;
  /** The expression that reads, and the token of the variable that it reads. */
  read: TokenRange;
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
  const showsSign = (loop: Loop): boolean => {
    const inSight = [volatiles.get(undefined), volatiles.get(outline.functionAt(loop.first)?.first)];
    const isVolatile = (word: string, token: number): boolean =>
      inSight.some((names) => names?.has(word)) && !tokens.isMember(token);
    return tokens.words(loop).some((word, at) => signs.has(word) || isVolatile(word, loop.first + at));
  };
  const isDeviceLoop = (keyword: number): boolean =>
    tokens.directiveOf(keyword)
      ? tokens.words(outline.declarationAround(keyword)).some((word) => ATOMIC.test(word))
      : runsOnDevice(file, keyword);
  const keywords = tokens
    .findAny(["while", "for"])
    .filter((keyword) => file.branches.isLive(keyword) && !isCounted(file, keyword) && isDeviceLoop(keyword));
  return picked(picked(keywords, (keyword) => loopAt(file, keyword)).filter(showsSign), (loop) => pollOf(file, loop));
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

/** `for (…; i < n; i++)` ends by itself. Most loops are of this kind. */
function isCounted({ tokens }: AnalysedFile, keyword: number): boolean {
  const header = tokens.words({ first: keyword + 2, last: Math.max(keyword, tokens.partner(keyword + 1) - 1) });
  const [first, second] = [header.indexOf(";"), header.lastIndexOf(";")];
  return first < second && tokens.isName(keyword + first + 3) && header.includes(header[first + 1] ?? "", second);
}

function holds(range: TokenRange, token: number): boolean {
  return range.first <= token && token <= range.last;
}

function pollOf(file: AnalysedFile, loop: Loop): Poll | undefined {
  const { tokens } = file;
  const calls = callsIn(file, loop);
  // A barrier in the loop holds every thread of the block there, so none is left behind.
  if (calls.some(({ name }) => tokens.word(name).startsWith("__syncthreads"))) return undefined;
  const writes = writesIn(file, loop);
  const changing = new Set(picked(writes, ({ variable }) => variable));
  const polls = [...picked(calls, (call) => pollingCall(file, loop, call)), ...volatileReads(file, loop)].filter(
    (poll) => !tokens.words(poll.read).some((word) => changing.has(word)) && decidesExit(file, poll),
  );
  const isVote = ({ name }: Call): boolean => VOTE.test(tokens.word(name));
  const isIdle = (call: Call): boolean =>
    PASSES_TIME.test(tokens.word(call.name)) || isVote(call) || polls.some(({ read }) => holds(read, call.name));
  const onlyWaits = writes.every(({ variable }) => variable) && calls.every(isIdle);
  // A loop that does the work and ends on a vote keeps the lock's holder running.
  if (!onlyWaits && calls.some(isVote)) return undefined;
  return polls.find(({ takes }) => takes) ?? (onlyWaits ? polls[0] : undefined);
}

function pollingCall(file: AnalysedFile, loop: Loop, { name, close, args }: Call): Poll | undefined {
  const { tokens, outline } = file;
  const [address, ...operands] = args;
  const read = { first: outline.operandEndingAt(name).first, last: close };
  const place = tokens.isMember(name) ? { first: read.first, last: name - 2 } : address;
  if (!place) return undefined;
  const poll = { loop, read, root: rootOf(file, place), takes: false };
  if (FRESH_LOAD.test(tokens.word(name))) return poll;
  const [first = [], second = []] = operands.map((operand) => tokens.words(operand));
  const operation = ATOMIC.exec(tokens.word(name))?.[1];
  // A compare-and-swap against what it has just read is a retry, and always gets through in some lane.
  if (operation === "CAS" && first.includes(tokens.word(poll.root))) return undefined;
  if (operation === "CAS" || operation === "Exch") return { ...poll, takes: first.join("") !== second.join("") };
  if (operation && constantOf(file, operands[0]) === 0) return poll;
  return operation === "Or" ? { ...poll, takes: true } : undefined;
}

function volatileReads(file: AnalysedFile, loop: Loop): Poll[] {
  const { tokens, surroundings } = file;
  const starts = picked(surroundings.spells("volatile") ? tokens.words(loop) : [], (word, offset) => {
    const token = loop.first + offset;
    if (word === "volatile") return castAround(file, token);
    return tokens.isName(token) && isDeclaredWith(file, token, "volatile") ? { first: token, last: token } : undefined;
  });
  return starts.map((start) => ({ loop, read: postfixFrom(file, start), root: rootOf(file, start), takes: false }));
}

/** The loop's own condition, and those of the `if`s that leave it. */
function exitConditions(file: AnalysedFile, loop: Loop): TokenRange[] {
  const { tokens, outline } = file;
  const isInSwitch = (jump: number): boolean =>
    outline.scopesAround(jump).some(({ first }) => first > loop.first && tokens.word(first) === "switch");
  const jumps = [
    ...tokens.findWithin("break", loop).filter((jump) => isDirectlyIn(file, loop, jump) && !isInSwitch(jump)),
    ...tokens.findWithin("return", loop),
    ...tokens.findWithin("goto", loop),
  ];
  const forks = jumps.length > 0 ? forksWithin(file, loop) : [];
  const tests = picked(jumps, (jump) =>
    forks.findLast(
      ({ keyword, consequence, alternative }) => keyword < jump && jump <= (alternative ?? consequence).last,
    ),
  );
  return [loop, ...tests].map(({ condition }) => condition);
}

function isDirectlyIn(file: AnalysedFile, loop: Loop, token: number): boolean {
  return (loopAround(file, token, loop.first + 1) ?? loop).first === loop.first;
}

/** Whether the value read ends the loop: directly, through a variable, or through a flag that it leads to. */
function decidesExit(file: AnalysedFile, { loop, read }: Poll): boolean {
  const { tokens, outline } = file;
  if (!isDirectlyIn(file, loop, read.first)) return false;
  const exits = exitConditions(file, loop);
  if (exits.some((exit) => holds(exit, read.first))) return true;
  const tested = new Set(exits.flatMap((exit) => tokens.words(exit)));
  const fork = forksWithin(file, loop).find(({ condition }) => holds(condition, read.first));
  let outer = read.first;
  while (tokens.word(tokens.enclosing(outer)) !== "{" && tokens.enclosing(outer) > loop.first + 1)
    outer = tokens.enclosing(outer);
  const statement = fork
    ? { first: fork.keyword, last: (fork.alternative ?? fork.consequence).last }
    : { first: outline.statementStart(outer), last: outline.statementEnd(outer) };
  return writesIn(file, statement).some(
    ({ operator, variable }) => operator === "=" && !!variable && tested.has(variable),
  );
}
