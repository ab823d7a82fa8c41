import { Draft } from "../../text/draft.js";
import type { RuleInfo } from "../../text/findings.js";
import type { BuildContext, BuildDraft } from "../context.js";

export const CMAKE_RULES: readonly RuleInfo[] = [];

export function draftCmake(_text: string, _context: BuildContext): BuildDraft {
  return { draft: new Draft(), support: [] };
}
