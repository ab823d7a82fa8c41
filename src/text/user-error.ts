/** A problem with the user's input or files. Its message is shown as it is, with no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
}

/** The only limit of the engine that input can reach. Any other RangeError is a fault of ours. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}
