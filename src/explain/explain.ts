// What `hipify-ts explain` says of a name, a header, a flag, a library or a rule.
import { flagAt, translateFlag } from "../build/flags.js";
import { buildTables, type FlagAction, libraryMapping, type NvccFlag } from "../mappings/build-tables.js";
import { headerMapping } from "../mappings/headers.js";
import { COMPILER_MACROS, VERSION_MACROS } from "../mappings/macros.js";
import { loadTable, type NameEntry, Names } from "../mappings/tables.js";
import type { CallChange, CustomMappings } from "../mappings/types.js";
import type { RuleInfo } from "../text/findings.js";
import { nearMatches } from "../text/suggestions.js";
import { UserError } from "../text/user-error.js";
import { RULES } from "../translate/catalogue.js";

type Lines = (string | false | undefined)[];

const ACTIONS: Record<FlagAction, string> = {
  architecture: "`--offload-arch`, with the GPUs in HIP_ARCH",
  host: "its flags, without those that only GCC has; those that change arithmetic get `-Xarch_host`",
  linker: "`-Wl,…`",
  "host-compiler": "nothing; an MPI compiler's flags are added by the wrapper",
  standard: "itself, raised to C++17 where Thrust or CUB is used",
  language: "`-x hip` for `cu`",
  "device-link": "a step of the wrapper",
  archive: "a step of the wrapper",
  run: "a step of the wrapper",
  "run-arguments": "a step of the wrapper",
  "output-folder": "a step of the wrapper",
  "options-file": "a step of the wrapper",
};

/** What a flag becomes, for any value. */
export function flagOutcome({ action, values, hip }: NvccFlag): string {
  if (action) return ACTIONS[action];
  const show = (words: string): string => (words === "" ? "nothing" : `\`${words.replace("$", "VALUE")}\``);
  const cases = Object.entries(values ?? {})
    .filter(([value]) => !/^\d$/.test(value))
    .map(([value, words]) => `${show(words)} for \`${value}\``);
  return [...cases, ...(hip === undefined ? [] : [`${show(hip)}${values ? " otherwise" : ""}`])].join("; ");
}

function aboutRule({ id, severity, summary, problem, advice, example }: RuleInfo): Lines {
  const indented = (code: string): string => code.replace(/^/gm, "    ");
  const shown = example ? ["", "CUDA:", indented(example.cuda), "HIP:", indented(example.hip)] : [];
  return [`${id} (${severity}): ${summary}.`, "", problem, advice, ...shown];
}

function aboutCall({ arity, hip, casts, defaults, drop, insert, manual }: CallChange): string {
  const nth = (position: string | number): string => `argument ${Number(position) + 1}`;
  const changes = [
    hip && `it becomes ${hip}`,
    ...Object.entries(casts ?? {}).map(([position, type]) => `${nth(position)} is cast to ${type}`),
    ...Object.entries(defaults ?? {}).map(([position, value]) => `a missing ${nth(position)} is ${value}`),
    ...Object.entries(insert ?? {}).map(([position, value]) => `${value} is added as ${nth(position)}`),
    ...(drop ?? []).map((position) => `${nth(position)} is dropped`),
    manual && `port it by hand: ${manual}`,
  ];
  return `${arity === undefined ? "In a call" : `With ${arity} arguments`}, ${changes.filter(Boolean).join(", ").replace(/\.$/, "")}.`;
}

function aboutName(name: string, entry: NameEntry): Lines {
  const { kind, library, hip, roc, support, since, removed, caveat, advice, calls, fields, unchecked } = entry;
  const outcome =
    hip === undefined ? "has no HIP counterpart" : hip === name ? "is the same in HIP" : `becomes ${hip || "nothing"}`;
  const lacking = Object.keys(fields ?? {}).filter((field) => fields?.[field] === null);
  return [
    `${name} (${library} ${kind}) ${outcome}.`,
    hip === undefined && advice,
    support && `It is supplied by hipify_support/${support}.`,
    roc ? `With --roc it becomes ${roc}.` : undefined,
    since && `It needs ROCm ${since}.`,
    removed && `CUDA ${removed} removed it.`,
    caveat,
    ...(calls ?? []).map(aboutCall),
    lacking.length > 0 && `HIP lacks the fields ${lacking.join(", ")}.`,
    unchecked && `The compiler has not confirmed this: ${unchecked}`,
  ];
}

function aboutFlag(words: string[]): Lines | undefined {
  const library = /^-l(.+)/.exec(words[0] ?? "")?.[1];
  const match = flagAt(words, 0, true);
  const linked = library && !match ? libraryMapping(library) : undefined;
  if (linked?.hip === undefined && linked) return [`-l${library} has no ROCm counterpart.`, linked.advice];
  if (linked) return [`-l${library} ${linked.hip ? `becomes -l${linked.hip}` : "is dropped"}.`];
  if (!match) return undefined;
  const targets = match.flag.action ? undefined : translateFlag(match, { architecture: [], needsCxx17: () => false });
  const outcome = Array.isArray(targets) ? targets.join(" ") || "nothing" : flagOutcome(match.flag).replaceAll("`", "");
  return [`nvcc's ${words.join(" ")} becomes ${outcome}.`, match.flag.note];
}

function aboutHeader(path: string, names: Names): Lines | undefined {
  const mapping = names.customHeader(path) ?? headerMapping(path);
  if (!mapping) return undefined;
  const { hip, support, also, defines, advice, table } = mapping;
  const target = hip ?? (support && `hipify_support/${support}`);
  if (!target) return [`${path} has no ROCm counterpart.`, advice ?? loadTable(table).advice];
  return [
    `${path} becomes ${[target, ...(also ?? [])].join(" and ")}.`,
    defines && `It gets ${defines.join(" and ")} defined first.`,
  ];
}

function aboutMacro(name: string): Lines | undefined {
  const version = VERSION_MACROS.get(name);
  if (version)
    return [
      `Tests of ${name} are judged as if it were ${version.assume}, unless that selects code that HIP lacks.`,
      "See the rule version-test.",
    ];
  return COMPILER_MACROS.has(name) ? [`${name} becomes ${COMPILER_MACROS.get(name)}.`] : undefined;
}

/** Throws a UserError, with near matches, for what it does not know. */
export function explain(topic: string, mappings?: CustomMappings): string {
  const names = Names.under(["warp-32"], mappings);
  const subject = topic.replace(/^[<[]|[>\]]$|\(\)$/g, "").replace(/^cg::/, "cooperative_groups::");
  const rule = RULES.get(subject);
  const entry = names.get(subject) ?? names.with("legacy-cublas").get(subject);
  const lines =
    (rule && aboutRule(rule)) ??
    aboutMacro(subject) ??
    (entry && aboutName(subject, entry)) ??
    aboutHeader(subject, names) ??
    aboutFlag((subject.startsWith("-") ? subject : `--${subject}`).split(" "));
  if (lines) return `${lines.filter((line) => typeof line === "string").join("\n")}\n`;
  const flags = [...buildTables().flagsByName.keys()].map((name) => `--${name}`);
  const known = subject.startsWith("-")
    ? flags
    : [...RULES.keys(), ...names.startingWith(""), ...VERSION_MACROS.keys(), ...flags];
  const near = nearMatches(subject.replace(/=.*/, ""), known);
  throw new UserError(
    `${topic} is no CUDA name, nvcc flag or rule that hipify-ts knows${near.length > 0 ? `; did you mean ${near.join(", ")}?` : ""}`,
  );
}
