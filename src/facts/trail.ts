// What the translation of one file rests on, so that a later run can tell whether its result still holds.

/** A file's path, for its content, or what `spelling` gives. */
export type Mark = string;

export interface Followed<T> {
  value: T;
  marks: ReadonlySet<Mark>;
}

const SPELLING = "\0";

/** Rests on the fact that no other file holds this text. */
export function spelling(text: string): Mark {
  return SPELLING + text;
}

export function spelledBy(mark: Mark): string | undefined {
  return mark.startsWith(SPELLING) ? mark.slice(SPELLING.length) : undefined;
}

export class Trail {
  private marks = new Set<Mark>();

  note(mark: Mark): void {
    this.marks.add(mark);
  }

  /** An answer that is kept for other files goes through this, and through `use` at each use. */
  follow<T>(work: () => T): Followed<T> {
    const [outer, marks] = [this.marks, new Set<Mark>()];
    this.marks = marks;
    try {
      return { value: work(), marks };
    } finally {
      this.marks = outer;
    }
  }

  use<T>({ value, marks }: Followed<T>): T {
    for (const mark of marks) this.marks.add(mark);
    return value;
  }

  /** Works an answer out once for each key. */
  remembered<Key, T>(answers: Map<Key, Followed<T>>, key: Key, work: () => T): T {
    const answer = answers.get(key) ?? this.follow(work);
    answers.set(key, answer);
    return this.use(answer);
  }
}
