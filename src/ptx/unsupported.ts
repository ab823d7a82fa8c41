/** Thrown where a template has no C++ equivalent. The message completes the sentence "It cannot be translated: …". */
export class Unsupported extends Error {
  constructor(
    reason: string,
    /** What to do instead, where the instruction's general advice does not fit. */
    readonly advice?: string,
  ) {
    super(reason);
  }
}
