// What the rules did to a file, sorted by whether its text has to change where the project keeps CUDA's names.

import type { Definition } from "../rules/names/definition.js";
import type { Rule } from "../rules/rule.js";
import type { TokenRange } from "../scan/directives.js";
import type { RuleChange } from "../text/draft.js";

/** A use of one of CUDA's names, with the edits that a renamed port makes for it. */
export interface Site extends TokenRange {
  definition: Definition;
  changes: RuleChange[];
}

export interface Need {
  header: string;
  token: number;
}

export class KeepRecord {
  /** By their last tokens. Several rules may work on one. */
  readonly sites = new Map<number, Site>();
  /** The changes that are not for AMD alone. */
  readonly forms = new Map<RuleChange, "for-both" | "generated" | "defined">();
  /** Without those of the sites, and of the includes. */
  readonly needs: Need[] = [];
  private current?: Site;

  constructor(readonly onlyRenames: boolean) {}

  within({ first, last }: TokenRange, definition: Definition | undefined, translate: () => void): void {
    const serves = definition && !(this.onlyRenames && (definition.support || definition.call || definition.overrides));
    this.current = !serves ? undefined : (this.sites.get(last) ?? { first, last, definition, changes: [] });
    if (this.current) this.sites.set(last, this.current);
    try {
      translate();
    } finally {
      this.current = undefined;
    }
  }

  noteChange(change: RuleChange, form: Rule["keepCuda"]): void {
    this.current?.changes.push(change);
    const chosen = this.current ? "defined" : form;
    if (chosen) this.forms.set(change, chosen);
  }

  noteNeed(header: string, token: number, isOfInclude: boolean): void {
    if (!this.current && (!isOfInclude || this.onlyRenames)) this.needs.push({ header, token });
  }
}
