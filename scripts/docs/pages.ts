// The docs pages that are made from the same data as `explain`.
import { flagOutcome } from "../../src/explain/explain.js";
import { buildTables } from "../../src/mappings/build-tables.js";
import { loadTable, Names, tableNames } from "../../src/mappings/tables.js";
import { RULES } from "../../src/translate/catalogue.js";

const NOTICE = "<!-- Made by `npm run docs`. Change the data, not this page. -->";

/** Keeps `__name__`, `<<<` and `|` from being read as Markdown. */
function prose(text: string): string {
  return text.replace(/(`[^`]*`)|[_*<|]/g, (match, code?: string) =>
    code ? code.replaceAll("|", "\\|") : `\\${match}`,
  );
}

function table(headings: string[], rows: (string | number)[][]): string {
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function page(title: string, ...parts: string[]): string {
  return `${[NOTICE, `# ${title}`, ...parts].join("\n\n")}\n`;
}

function rulesPage(): string {
  const rules = [...RULES.values()];
  const sections = rules.map(({ id, problem, advice, example }) => {
    const code = example ? `\n\n\`\`\`\n// CUDA\n${example.cuda}\n// HIP\n${example.hip}\n\`\`\`` : "";
    return `## ${id}\n\n${prose(`${problem} ${advice}`)}${code}`;
  });
  return page(
    "Rules",
    "An `error` will not build or work as it is. A `warning` builds but may differ. A `note` is a choice made for you, shown with `--notes`. The level here is a rule's usual one. `hipify-ts explain RULE` prints the same text.",
    table(
      ["Rule", "Level", "What it does"],
      rules.map(({ id, severity, summary }) => [`[${id}](#${id})`, severity, prose(summary)]),
    ),
    ...sections,
  );
}

function apisPage(): string {
  const names = Names.under(["warp-32"]);
  const libraries = tableNames().map((name) => {
    const { library, advice, names: listed } = loadTable(name);
    const entries = Object.keys(listed).map((key) => ({ key, ...names.get(key) }));
    const lacking = entries.filter(({ hip }) => hip === undefined);
    const count = (test: (entry: (typeof entries)[number]) => unknown): number => entries.filter(test).length;
    const row = [
      library,
      entries.length - lacking.length,
      count((e) => e.support),
      count((e) => e.since),
      lacking.length,
      prose(advice),
    ];
    const functions = lacking
      .filter(({ kind, removed }) => kind === "function" && !removed)
      .map(({ key }) => `\`${key}\``);
    return {
      row,
      section:
        functions.length > 0 ? [`<details><summary>${library}</summary>\n\n${functions.join(" ")}\n\n</details>`] : [],
    };
  });
  return page(
    "Supported APIs",
    "`hipify-ts explain NAME` answers for one name. [Mappings](mappings.md) says how the tables are made and checked. The counts leave out names that are recognised by their shape, as are [NPP's functions](modern-cuda.md#npp) and those of the libraries with no counts.",
    table(
      ["Library", "Translated", "By a support header", "Need ROCm 7", "Reported", "Nearest alternative"],
      libraries.map(({ row }) => row),
    ),
    "## Functions that are reported",
    ...libraries.flatMap(({ section }) => section),
  );
}

function flagsPage(): string {
  const { flags, libraries } = buildTables();
  const linked = (hip: string | undefined, advice = ""): string =>
    hip ? `\`-l${hip}\`` : hip === "" ? "nothing" : `reported. ${advice}`;
  return page(
    "nvcc's flags and libraries",
    "Each flag is recognised with one dash or two, and with its value after `=` or a space. Flags that both compilers take, such as `-O2`, stay.",
    table(
      ["Flag", "Becomes", "Why"],
      flags.map((flag) => [
        flag.names.map((name) => `\`${name}\``).join(" "),
        prose(flagOutcome(flag)),
        prose(flag.note ?? ""),
      ]),
    ),
    table(
      ["Library, shared or `_static`", "Becomes"],
      [...libraries].map(([name, { hip, advice }]) => [`\`-l${name}\``, linked(hip, advice)]),
    ),
  );
}

export function generatedPages(): Record<string, string> {
  return { "docs/rules.md": rulesPage(), "docs/supported-apis.md": apisPage(), "docs/nvcc-flags.md": flagsPage() };
}
