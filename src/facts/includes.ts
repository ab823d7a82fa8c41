import { toolkitHeader } from "../mappings/headers.js";
import { isSupportFile } from "../mappings/support-folder.js";
import type { Names } from "../mappings/tables.js";
import type { HeaderMapping } from "../mappings/types.js";
import type { Source } from "../parse/source.js";
import type { Directive } from "../scan/directives.js";
import { TokenKind } from "../scan/tokens.js";
import { picked } from "../text/lists.js";
import type { Branches, Reach } from "./branches.js";
import { isConditional } from "./declarations.js";
import type { IncludeResolver } from "./include-resolver.js";

export interface Include {
  directive: Directive;
  /** The token that holds the name. */
  token: number;
  name: string;
  isAngled: boolean;
  reach: Reach;
  isConditional: boolean;
  /** The project file that it names. */
  resolved?: string;
  /** Present where it names a header of CUDA's. */
  mapping?: HeaderMapping;
}

export function findIncludes(
  { tokens, path }: Source,
  branches: Branches,
  names: Names,
  resolver: IncludeResolver,
): Include[] {
  return picked(tokens.directives, (directive) => {
    const token = directive.first + 2;
    if (token > directive.last || tokens.kind(token) !== TokenKind.Header) return undefined;
    const name = tokens.word(token).slice(1, -1);
    const isAngled = tokens.word(token).startsWith("<");
    // Support headers are no part of the project: a second run must see what the first saw.
    const resolved = isSupportFile(name) ? undefined : resolver.resolve(path, name, isAngled);
    const mapping = names.customHeader(name) ?? (resolved ? undefined : toolkitHeader(name));
    return {
      directive,
      token,
      name,
      isAngled,
      reach: branches.reachOf(token),
      isConditional: isConditional(tokens, directive.branch),
      resolved,
      mapping,
    };
  });
}
