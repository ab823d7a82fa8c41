// tree-sitter's view of one declaration at a time, with CUDA's syntax blanked so that the C++ grammar takes it.

import type Parser from "tree-sitter";
import { library } from "../libraries.js";
import type { TokenRange } from "../scan/directives.js";
import type { Launch } from "../scan/launches.js";
import { isCloser, isOpener } from "../scan/lists.js";
import { NONE, type Tokens } from "../scan/tokens.js";
import type { Outline } from "./outline.js";

/** `startIndex` and `endIndex` are offsets into the file. Rows, columns and `text` are not meaningful. */
export type SyntaxNode = Parser.SyntaxNode;

const CUDA_QUALIFIER =
  /^__(?:global|device|host|shared|constant|managed|forceinline|noinline|grid_constant|restrict)__$/;
const CUDA_ATTRIBUTE = /^__(?:launch_bounds|align|cluster_dims|maxnreg)__$/;
const CHUNK_SIZE = 8192;
/** Put in front of an expression, or `a * b` would be read as a declaration. */
const ASSIGNMENT = "_=";
const LONGEST_EXPRESSION = 400;
const MOST_TREES = 1000;
/** Rules walk trees by recursion, so what lies deeper is blanked. clang itself stops at this depth. */
const DEEPEST_BRACKET = 256;

let parser: Parser | undefined;

/** Loaded on first use: most files need no tree. */
function loadParser(): Parser {
  if (!parser) {
    const TreeSitter = library("tree-sitter");
    parser = new TreeSitter();
    // Given the node types, tree-sitter spends 25 ms on generating a class for each, with getters that nothing uses.
    parser.setLanguage({ ...library("tree-sitter-cpp"), nodeTypeInfo: [] });
  }
  return parser;
}

/** Parses text that stands at an offset of the file. */
function parseAt(start: number, masked: string): Parser.Tree {
  const origin = { row: 0, column: 0 };
  const end = { row: masked.length, column: 0 };
  const includedRanges = [
    { startIndex: start, endIndex: start + masked.length, startPosition: origin, endPosition: end },
  ];
  const read = (index: number): string =>
    index < start ? " " : masked.slice(index - start, index - start + CHUNK_SIZE);
  return loadParser().parse(read, undefined, { includedRanges });
}

export class Syntax {
  private readonly trees = new Map<number, Parser.Tree>();
  private launchEnds?: Map<number, number>;

  constructor(
    private readonly tokens: Tokens,
    private readonly outline: Outline,
    private readonly launches: readonly Launch[],
  ) {}

  /** The smallest named node that covers the tokens. The tree around it may hold errors. */
  nodeAt(at: number | TokenRange): SyntaxNode {
    const { start, end } = this.tokens.span(at);
    const range = this.outline.declarationAround(typeof at === "number" ? at : at.first);
    const tree = this.trees.get(range.first) ?? this.parse(range);
    if (this.trees.size >= MOST_TREES) this.trees.clear();
    this.trees.set(range.first, tree);
    return tree.rootNode.namedDescendantForIndex(start, end - 1);
  }

  /** The tokens parsed on their own, which costs far less than their function. Undefined where they are no expression. */
  expressionAt(range: TokenRange): SyntaxNode | undefined {
    const { first, last } = range;
    const { start, end } = this.tokens.span(range);
    if (first === NONE || last < first || last - first > LONGEST_EXPRESSION || start < ASSIGNMENT.length)
      return undefined;
    const root = parseAt(start - ASSIGNMENT.length, `${ASSIGNMENT}${this.mask(range)};`).rootNode;
    const node = root.hasError ? undefined : root.namedDescendantForIndex(start, end - 1);
    return node?.startIndex === start ? node : undefined;
  }

  rangeOf(node: SyntaxNode): TokenRange {
    return { first: this.tokens.at(node.startIndex), last: this.tokens.at(node.endIndex - 1) };
  }

  private parse(range: TokenRange): Parser.Tree {
    const { start } = this.tokens.span(range);
    // A macro's body is a statement without its semicolon.
    const masked = this.mask(range) + (this.tokens.directiveOf(range.first) ? ";" : "");
    return parseAt(start, masked);
  }

  /** The tokens at their offsets, with spaces for comments, directives, CUDA's qualifiers and launch configurations. */
  private mask(range: TokenRange): string {
    const { tokens } = this;
    this.launchEnds ??= new Map(this.launches.map(({ open, close }) => [open.first, close.last]));
    const { launchEnds } = this;
    const parts: string[] = [];
    let offset = tokens.start(range.first);
    let depth = 0;
    for (let at = range.first; at !== NONE && at <= range.last; at = tokens.next(at)) {
      const word = tokens.word(at);
      depth += Number(isOpener(word)) - Number(isCloser(word));
      if (depth > DEEPEST_BRACKET && isOpener(word) && tokens.partner(at) !== NONE) {
        at = tokens.partner(at);
        depth--;
      } else if (launchEnds.has(at)) at = launchEnds.get(at) as number;
      else if (CUDA_ATTRIBUTE.test(word)) at = Math.max(at, tokens.partner(tokens.next(at)));
      else if (!CUDA_QUALIFIER.test(word)) {
        parts.push(" ".repeat(tokens.start(at) - offset), word.padEnd(tokens.end(at) - tokens.start(at), "_"));
        offset = tokens.end(at);
      }
    }
    return parts.join("");
  }
}

/** tree-sitter makes a new object for a node each time, so `===` does not tell. */
export function isSameNode(a: SyntaxNode | null | undefined, b: SyntaxNode): boolean {
  return a?.startIndex === b.startIndex && a.endIndex === b.endIndex && a.type === b.type;
}
