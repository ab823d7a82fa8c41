// What one file asks of the generated folder, where the project keeps CUDA's names.

import { Reach } from "../facts/branches.js";
import type { Include } from "../facts/includes.js";
import { isFollowed } from "../facts/surroundings.js";
import { isRocmHeader } from "../mappings/headers.js";
import type { NameEntry } from "../mappings/tables.js";
import { DEVICE_TABLE } from "../mappings/tables.js";
import type { HeaderMapping } from "../mappings/types.js";
import type { AnalysedFile } from "../model/analysed-file.js";
import { isAlsoHips, isEverydayWord } from "../model/dialect.js";
import { sideOf } from "../model/sides.js";
import { languageOf } from "../parse/source.js";
import { probesIn } from "../rules/includes/header.js";
import { lackingThrustHeaders } from "../rules/includes/implied-include.js";
import type { Definition } from "../rules/names/definition.js";
import { definitionOf } from "../rules/names/definition.js";
import { NONE } from "../scan/brackets.js";
import type { Tokens } from "../scan/tokens.js";
import { TokenKind } from "../scan/vocabulary.js";
import type { Draft } from "../text/draft.js";
import type { RuleInfo } from "../text/findings.js";
import { picked } from "../text/lists.js";
import type { Need, Site } from "./record.js";

/** Which compilations read a support header. Each level takes in those before it. */
export enum Readers {
  /** The files that nvcc compiles as CUDA. */
  Cuda,
  /** Whatever hipcc compiles. */
  Hip,
  Cxx,
  C,
}

export interface SupportUse {
  header: string;
  readers: Readers;
  /** The CUDA headers that bring it in. Without any, it comes with the runtime. */
  behind: string[];
}

export interface HeaderUse {
  name: string;
  mapping: HeaderMapping;
}

/** Plain data, so that it can pass between threads. */
export interface FileLayer {
  /** False for the test programs in a build file. */
  isSource: boolean;
  definitions: Definition[];
  /** Whether C may read the definitions. */
  isC: boolean;
  /** CUDA's names that the file also spells for something of its own. */
  ownNames: string[];
  headers: HeaderUse[];
  support: SupportUse[];
}

export const hiddenName: RuleInfo = {
  id: "hidden-name",
  severity: "warning",
  summary: "Under --keep-cuda, reports a name in the project's own HIP code that a generated macro may take over",
  problem: "Where CUDA code uses warpSize or a shuffle, the name gets CUDA's meaning in every file: 32 lanes.",
  advice: "Put the code between #include <hipify/enter_rocm.h> and #include <hipify/leave_rocm.h>.",
};

const HALF_HEADER = /^cuda_(?:fp|bf)\d/;
const HALF_SUPPORT = /half|float16/;
const RUNTIME_TABLES = ["runtime", "driver", DEVICE_TABLE];

/** `sites` and `needs` are those outside the lines that stand twice, and `included` what those lines include. */
export function layerOf(file: AnalysedFile, sites: Site[], needs: Need[], included: string[], draft: Draft): FileLayer {
  const live = sites.filter(({ first }) => file.branches.isLive(first));
  const all = [...live, ...sitesInHipCode(file, draft)];
  const widest = widestReaders(file);
  const bringing = new Map<string, string[]>();
  const use = (header: string, readers: Readers, table = ""): SupportUse => {
    const behind = bringing.get(header) ?? headersBringing(file, header, table);
    bringing.set(header, behind);
    return { header, readers, behind };
  };
  const readersAt = (token: number, least: Readers): Readers =>
    widest > Readers.Hip && (!file.isSeenByNvcc() || sideOf(file, token) === "host") ? widest : least;
  const support = [
    ...picked(all, ({ definition: { support: header, table }, first }) =>
      header ? use(header, readersAt(first, Readers.Hip), table) : undefined,
    ),
    ...needs.filter(({ token }) => file.branches.isLive(token)).map(({ header }) => use(header, Readers.Cuda)),
    ...included.map((header) => use(header, Readers.Cuda)),
  ];
  return {
    isSource: true,
    definitions: distinct(all.map(({ definition }) => definition).filter(({ name, target }) => name !== target)),
    isC: widest === Readers.C,
    ownNames: ownNamesIn(file),
    headers: headersOf(file),
    support: distinct(support),
  };
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function widestReaders({ path, language, project }: AnalysedFile): Readers {
  const languages = language.endsWith("header") ? project.includersOf(path).map(languageOf) : [language];
  return languages.includes("c") ? Readers.C : languages.includes("c++") ? Readers.Cxx : Readers.Hip;
}

/** A support header that needs a library is read only where the project includes that library. */
function headersBringing({ surroundings, project, path }: AnalysedFile, header: string, table: string): string[] {
  if (!HALF_SUPPORT.test(header) && (table === "" || RUNTIME_TABLES.includes(table))) return [];
  const brings = ({ name, mapping }: Include): boolean =>
    HALF_SUPPORT.test(header) ? HALF_HEADER.test(name) : mapping?.table === table;
  const own = surroundings.includes.filter(brings);
  const found =
    own.length > 0
      ? own
      : project.includersOf(path).flatMap((one) => project.surroundingsOf(one).includes.filter(brings));
  return [...new Set(found.map(({ name }) => name))];
}

/** Code for AMD alone may use CUDA's names too. Those that HIP also has are HIP's there. */
function sitesInHipCode(file: AnalysedFile, draft: Draft): Site[] {
  const { tokens, branches, names, ownership } = file;
  if (!branches.leavesSomeAlone) return [];
  return names.among(tokens).flatMap(({ name, entry, occurrences }) => {
    const isUse = (token: number): boolean =>
      branches.reachOf(token) === Reach.ForHip &&
      !/^(?:\.|->|::)$/.test(tokens.wordBefore(token)) &&
      !ownership.isProjects(token, entry);
    const uses = entry.hip === undefined || entry.hip === name ? [] : occurrences.filter(isUse);
    if (isAlsoHips(name, entry)) {
      const first = uses.find((token) => !isShielded(tokens, token));
      if (first !== undefined && isUsedAsCudas(file, name))
        draft.report(hiddenName, tokens.span(first), `${name} has CUDA's meaning here too, since CUDA code uses it`);
      return [];
    }
    return picked(isEverydayWord(name, entry) ? [] : uses, (token) => {
      const definition = definitionOf(file, { first: token, last: token, name, entry }, entry.hip as string);
      return definition && { first: token, last: token, definition, changes: [] };
    });
  });
}

function isShielded(tokens: Tokens, token: number): boolean {
  const marks = tokens.all(TokenKind.Header).filter((one) => one < token && /_rocm\.h>$/.test(tokens.word(one)));
  return tokens.word(marks.at(-1) ?? NONE).includes("enter_");
}

function isUsedAsCudas(file: AnalysedFile, name: string): boolean {
  const { project, path } = file;
  const others = project.includersOf(path).map((one) => project.surroundingsOf(one));
  return (
    file.referencesTo([name]).length > 0 ||
    [file.surroundings, ...others].some((one) => one.othersWith(name, path).length > 0)
  );
}

function ownNamesIn(file: AnalysedFile): string[] {
  const { tokens, branches, names, ownership } = file;
  const isOwn = (token: number, entry: NameEntry): boolean =>
    branches.reachOf(token) === Reach.Live && (tokens.isMember(token) || ownership.isProjects(token, entry));
  return picked(names.among(tokens), ({ name, entry, occurrences }) =>
    entry.hip !== name && occurrences.some((token) => isOwn(token, entry)) ? name : undefined,
  );
}

function headersOf(file: AnalysedFile): HeaderUse[] {
  const { anchor, lacking } = lackingThrustHeaders(file);
  const included = picked(file.facts.includes, (include): HeaderUse | undefined => {
    const { resolved, reach } = include;
    const name = include.name.replace(/^\/.*\/include\//, "");
    const isOwnHip = !resolved && reach === Reach.ForHip && isRocmHeader(name);
    const mapping = isOwnHip ? { table: "runtime", hip: name } : include.mapping;
    if (!mapping || !isFollowed(include)) return undefined;
    return {
      name,
      mapping: include === anchor ? { ...mapping, also: [...(mapping.also ?? []), ...lacking] } : mapping,
    };
  });
  const probed = picked(probesIn(file.tokens), ({ name, mapping }) => mapping && { name, mapping });
  return [...included, ...probed].filter(({ mapping }) => mapping.hip !== undefined || mapping.support);
}
