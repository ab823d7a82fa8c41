import { MappedText, type PositionMap } from "./position-map.js";

/** Offsets into the original text. The end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** New text, or a span of the original that is kept, with the edits inside it applied. */
export type Piece = string | Span;

/** Replaces a span. Edits that lie inside it survive only within the spans that `pieces` keeps. */
export interface Edit extends Span {
  pieces: Piece[];
  /** Orders insertions at one offset, lowest first. Equal ones go in the order they were made. */
  order?: number;
}

export function replace(span: Span, ...pieces: Piece[]): Edit {
  return { start: span.start, end: span.end, pieces, order: 0 };
}

export function remove(span: Span): Edit {
  return replace(span);
}

export function insert(offset: number, text: string, order = 0): Edit {
  return { start: offset, end: offset, pieces: [text], order };
}

export function wrap(span: Span, before: string, after: string): Edit {
  return replace(span, before, { start: span.start, end: span.end }, after);
}

/** Edits that are applied together or not at all. */
export interface Change {
  edits: Edit[];
}

export interface Applied<C> {
  text: string;
  /** The edits that took effect, in the order of the text. */
  edits: Edit[];
  /** Changes that overlap an earlier one, or of which only a part could be made, and were left out. */
  conflicts: C[];
  map: PositionMap;
}

interface Node<C> {
  edit: Edit;
  change: C;
  /** The position of the change in the list: the earlier one wins a conflict. */
  rank: number;
  inner: Node<C>[];
}

export function applyChanges<C extends Change>(text: string, changes: readonly C[]): Applied<C> {
  let nodes: Node<C>[] = [];
  changes.forEach((change, rank) => {
    for (const edit of change.edits) nodes.push({ edit, change, rank, inner: [] });
  });
  nodes.sort(outermostFirst);
  const conflicts = new Set<C>();
  for (;;) {
    const known = conflicts.size;
    const roots = nest(nodes, conflicts);
    if (conflicts.size === known) {
      const made = new Set<Node<C>>();
      const output = new MappedText(text);
      render({ start: 0, end: text.length }, roots, made, output);
      for (const change of partlyMade(roots, made)) conflicts.add(change);
      if (conflicts.size === known)
        return {
          text: output.toString(),
          edits: [...made].map(({ edit }) => edit),
          conflicts: [...conflicts],
          map: output.map,
        };
    }
    nodes = nodes.filter((node) => !conflicts.has(node.change));
  }
}

function isInsertion(edit: Edit): boolean {
  return edit.start === edit.end;
}

function keepsAll(edit: Edit): boolean {
  return edit.pieces.some((piece) => typeof piece !== "string" && piece.start === edit.start && piece.end === edit.end);
}

function outermostFirst<C>({ edit: a, rank: rankA }: Node<C>, { edit: b, rank: rankB }: Node<C>): number {
  return (
    a.start - b.start ||
    Number(isInsertion(b)) - Number(isInsertion(a)) ||
    b.end - a.end ||
    Number(keepsAll(b)) - Number(keepsAll(a)) ||
    (a.order ?? 0) - (b.order ?? 0) ||
    rankA - rankB
  );
}

function nest<C>(sorted: Node<C>[], conflicts: Set<C>): Node<C>[] {
  const roots: Node<C>[] = [];
  const open: Node<C>[] = [];
  for (const node of sorted) {
    node.inner.length = 0;
    const { edit } = node;
    while (open.length > 0 && (open.at(-1) as Node<C>).edit.end <= edit.start) open.pop();
    const outer = open.at(-1);
    if (repeatsLines(edit, (outer?.inner ?? roots).at(-1)?.edit)) continue;
    const sameSpan = outer?.edit.start === edit.start && outer.edit.end === edit.end;
    if (outer && sameSpan && JSON.stringify(outer.edit.pieces) === JSON.stringify(edit.pieces)) continue;
    if (outer && (cutsAcross(edit, outer.edit) || (sameSpan && !keepsAll(outer.edit)))) {
      conflicts.add(outer.rank > node.rank ? outer.change : node.change);
      continue;
    }
    (outer?.inner ?? roots).push(node);
    open.push(node);
  }
  return roots;
}

/** Two rules that ask for the same line get it once. Two closing brackets are both meant. */
function repeatsLines(edit: Edit, previous: Edit | undefined): boolean {
  if (!isInsertion(edit)) return false;
  const [text] = edit.pieces;
  const addsLines = typeof text === "string" && text.endsWith("\n");
  return addsLines && previous?.start === edit.start && isInsertion(previous) && previous.pieces[0] === text;
}

function cutsAcross(edit: Edit, outer: Edit): boolean {
  const splits = (offset: number): boolean => edit.start < offset && offset < edit.end;
  return splits(outer.end) || outer.pieces.some((p) => typeof p !== "string" && (splits(p.start) || splits(p.end)));
}

function render<C>(span: Span, nodes: Node<C>[], made: Set<Node<C>>, output: MappedText): void {
  let at = span.start;
  for (const node of nodes) {
    const { edit, inner } = node;
    if (edit.start < span.start || edit.end > span.end) continue;
    made.add(node);
    output.copy(at, edit.start);
    for (const piece of edit.pieces) {
      if (typeof piece === "string") output.write(piece, edit.start);
      else render(piece, inner, made, output);
    }
    at = edit.end;
  }
  output.copy(at, span.end);
}

/** A change needs no edit in text that another one replaces. If it has edits elsewhere too, they alone would be wrong. */
function partlyMade<C extends Change>(roots: Node<C>[], made: Set<Node<C>>): C[] {
  const pending = roots.filter(({ inner }) => inner.length > 0);
  const lost = new Set<C>();
  for (const node of pending) {
    if (!made.has(node) && node.change.edits.length > 1) lost.add(node.change);
    for (const inner of node.inner) pending.push(inner);
  }
  return lost.size === 0 ? [] : [...made].map(({ change }) => change).filter((change) => lost.has(change));
}
