/** A problem with the user's input or files. Its message is shown as it is, with no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
}
