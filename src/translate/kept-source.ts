// Finishes a source that keeps CUDA's names.
import { Reach } from "../facts/branches.js";
import { writeBothWays } from "../keep/both-ways.js";
import { layerOf } from "../keep/file-layer.js";
import type { KeepRecord } from "../keep/record.js";
import type { AnalysedFile } from "../model/analysed-file.js";
import { header } from "../rules/includes/header.js";
import type { RuleChange } from "../text/draft.js";
import { Draft } from "../text/draft.js";
import type { Edit } from "../text/edits.js";
import { replace } from "../text/edits.js";
import { addTo, picked } from "../text/lists.js";
import type { TranslateOptions } from "./options.js";
import type { Needs } from "./run-rules.js";
import { withIncluded } from "./support-files.js";
import { includedSupport, includeSupport } from "./support-includes.js";
import type { Translation } from "./translation.js";
import { changesOutside, finish, reportConflicts } from "./translation.js";

export function finishKept(
  file: AnalysedFile,
  drafted: Draft,
  record: KeepRecord,
  options: TranslateOptions,
): Translation {
  const { tokens, text, branches } = file;
  const changes = changesOutside(branches.instructions.kept, text, [...drafted.changes, ...fullPathIncludes(file)]);
  const both = writeBothWays(
    tokens,
    changes.filter(({ edits }) => !isOff(file, edits)),
    record,
  );
  const draft = new Draft();
  Object.assign(draft, { changes: both.changes, reports: drafted.reports, uses: drafted.uses });
  reportConflicts(both.conflicts, draft);
  const isDoubled = (token: number): boolean => both.isDoubled(tokens.start(token));
  const sites = [...record.sites.values()];
  const written = [
    ...record.needs.filter(({ token }) => isDoubled(token) || record.onlyRenames),
    ...picked(sites, ({ first, definition: { support } }) =>
      support && isDoubled(first) ? { header: support, token: first } : undefined,
    ),
  ];
  const needs: Needs = new Map();
  for (const { header, token } of written) addTo(needs, header, token);
  includeSupport(file, needs, draft, "guarded");
  const included = [...needs.keys(), ...includedSupport(file)];
  const layer = layerOf(
    file,
    sites.filter(({ first }) => !isDoubled(first)),
    record.needs.filter(({ token }) => !isDoubled(token)),
    included,
    draft,
  );
  const translation = finish(text, draft, options, branches.instructions);
  return { ...translation, support: withIncluded(included), layer };
}

/** A renamed port translates what no AMD build compiles too, so that the file reads as one. */
function isOff({ tokens, branches }: AnalysedFile, edits: Edit[]): boolean {
  return edits.every(
    ({ start }) => branches.reachOf(tokens.at(start)) === Reach.Off && !tokens.directiveOf(tokens.at(start))?.opens,
  );
}

/** No folder on the include path can stand in for a header that is named by its whole path. */
function fullPathIncludes({ facts, tokens, branches }: AnalysedFile): RuleChange[] {
  return picked(facts.includes, ({ name, mapping, token }) =>
    mapping?.hip && name.startsWith("/") && !branches.isLeftAlone(token)
      ? { rule: header, edits: [replace(tokens.span(token), `<${name.replace(/.*\/include\//, "")}>`)] }
      : undefined,
  );
}
