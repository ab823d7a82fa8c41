// A file as one unit of the project sees it. A header is read with the macros and includes of the file that includes it.
import type { Branches } from "../facts/branches.js";
import type { Surroundings } from "../facts/surroundings.js";
import type { Source } from "../parse/source.js";

export interface Reading extends Source {
  branches: Branches;
  surroundings: Surroundings;
  /** Another file of the same surroundings. Undefined where it cannot be read. */
  read(path: string): Reading | undefined;
}

/** The files of the surroundings that spell a name, this one first. */
export function readingsWith(file: Reading, name: string): Reading[] {
  const others = file.surroundings.othersWith(name, file.path);
  return [...(file.tokens.has(name) ? [file] : []), ...others.flatMap(({ path }) => file.read(path) ?? [])];
}

/** Answers that are worked out once for each owner and key. A question that leads back to itself gets `unknown`. */
export class Answers<Key, Answer> {
  private readonly byOwner = new WeakMap<object, Map<Key, Answer>>();

  constructor(private readonly unknown: Answer) {}

  get(owner: object, key: Key, find: () => Answer): Answer {
    let answers = this.byOwner.get(owner);
    if (!answers) {
      answers = new Map();
      this.byOwner.set(owner, answers);
    }
    if (!answers.has(key)) {
      answers.set(key, this.unknown);
      answers.set(key, find());
    }
    return answers.get(key) as Answer;
  }
}
