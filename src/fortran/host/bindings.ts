// Leads a project's own interface to the function that stands for CUDA's.

import { bindingIn } from "../libraries/bindings.js";
import type { FortranScope } from "../model/scope.js";
import type { Rewrite } from "./rewrite.js";

export function rewriteBinding(rewrite: Rewrite, body: FortranScope): void {
  const { port, statement, lookup } = rewrite;
  const found = bindingIn(body, lookup);
  if (!found || !body.heading?.binding) return;
  rewrite.replace(body.heading.binding, `bind(C, name="${found.symbol}")`);
  port.count(found.name, "library");
  if (found.caveat) port.warn(statement, `${found.name}: ${found.caveat}`);
}
