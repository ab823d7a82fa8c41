// The summary with charts. It is plain HTML, so it prints and can be read without scripts.
import type { FileResult, PortResult } from "../../port/result.js";
import { type Assessment, cudaFileCount, type FileState, shareOf, totalOf, verdictOf } from "../assessment.js";
import type { Cause } from "../causes.js";
import { countOf, formatCount, plural } from "../findings.js";
import { bar, ring, type Segment } from "./charts.js";
import { html, type Markup } from "./markup.js";

const EXAMPLES_SHOWN = 8;
const ADVICE_SHOWN = 3;
const FILES_SHOWN = 8;
const NAMES_SHOWN = 2;

export const STATE_LABELS: [FileState, string][] = [
  ["automatic", "automatic"],
  ["check", "to check"],
  ["fix", "to fix"],
];

export function overview(result: PortResult, assessment: Assessment): Markup {
  const support = [...new Set(result.files.flatMap((file) => file.support))].sort();
  const skipped = result.skipped.map(({ path, reason }) => `${path} (${reason})`);
  if (cudaFileCount(assessment) === 0) {
    return html`<h1>${verdictOf(assessment, result)}</h1>
<p>${assessment.libraries.length === 0 ? "No CUDA was found in" : "Nothing has to change in"} ${plural(result.files.length, "source or build file")}.</p>
${listCard("Files that failed", result.failures, true)}${listCard("Left out", skipped)}`;
  }
  return html`<h1>${verdictOf(assessment, result)}</h1>
${listCard("Files that failed", result.failures, true)}
<div class="figures">${figures(assessment)}</div>
<div class="columns">
<div>${causesCard(assessment.causes)}${heaviestCard(result.files)}</div>
<div>${librariesCard(assessment)}${listCard("Support files that the port needs", support)}
${listCard("Left out", skipped)}${listCard("Remarks", result.remarks)}</div>
</div>`;
}

/** A link into the file view. page/main.js reads these keys. */
function link(query: Partial<Record<"file" | "cause" | "state" | "search", string>>): string {
  return `#${new URLSearchParams({ view: "files", ...query })}`;
}

function figures(assessment: Assessment): Markup {
  const { references, files, findings, rocm, causes, changedLines } = assessment;
  const figure = (label: string, value: string, detail: Markup, chart?: Markup): Markup =>
    html`<section class="card figure"><div><h2>${label}</h2><strong>${value}</strong>${detail}</div>${chart}</section>`;
  const states = STATE_LABELS.filter(([state]) => files[state] > 0);
  const legend = states.map(
    ([state, label]) =>
      html`<a class="key ${state}" href="${link({ state })}">${formatCount(files[state])} ${label}</a> `,
  );
  const stateBar = bar(
    states.map(([state]) => [files[state], state]),
    cudaFileCount(assessment),
  );
  const needed = rocm.neededBy
    .slice(0, NAMES_SHOWN)
    .map((name, index) => html`${index > 0 && ", "}<a href="${link({ search: name })}">${name}</a>`);
  const more = rocm.neededBy.length > NAMES_SHOWN && ` and ${rocm.neededBy.length - NAMES_SHOWN} more`;
  return html`${[
    figure(
      "Translated",
      shareOf(references),
      html`<p>of ${plural(totalOf(references), "CUDA reference")}</p><p>${plural(changedLines, "line")} changed</p>`,
      ring(references.translated, totalOf(references)),
    ),
    figure("Files with CUDA", formatCount(cudaFileCount(assessment)), html`${stateBar}<p>${legend}</p>`),
    figure(
      "Left for a person",
      plural(causes.length, "cause"),
      html`<p class="key fix">${plural(findings.error, "place")} to fix</p><p class="key check">${plural(findings.warning, "place")} to check</p>`,
    ),
    figure(
      "ROCm needed",
      `${rocm.release} or later`,
      needed.length > 0 ? html`<p>for ${needed}${more}</p>` : html`<p>the oldest release that ports are made for</p>`,
    ),
  ]}`;
}

function causesCard(causes: Cause[]): Markup {
  const most = causes.reduce((count, { findings }) => Math.max(count, findings.length), 0);
  const part = (severity: string, heading: string): Markup | false => {
    const rows = causes.flatMap((cause, index) => (cause.severity === severity ? causeRow(cause, index, most) : []));
    return rows.length > 0 && html`<h3><span class="badge ${severity}">${severity}</span> ${heading}</h3>${rows}`;
  };
  return html`<section class="card"><h2>What needs a person</h2>
${part("error", "To fix: it will not build or work as it is")}
${part("warning", "To check: it builds, but may differ")}
${causes.length === 0 && html`<p class="quiet">Nothing was found.</p>`}</section>`;
}

function causeRow(
  { title, severity, library, findings, files, rules, examples, advice }: Cause,
  index: number,
  most: number,
): Markup {
  const shown = examples.slice(0, library ? EXAMPLES_SHOWN : ADVICE_SHOWN).filter((example) => example !== title);
  const more = library && examples.length > shown.length && html`<li>and ${examples.length - shown.length} more</li>`;
  return html`<details class="cause"${index === 0 && html` open`}><summary><span>${title}</span>
${bar([[findings.length, severity]], most)}<span class="number">${formatCount(findings.length)}
<small>in ${plural(files, "file")}</small></span></summary>
<ul class="${library ? "names" : "messages"}">${shown.map((example) => html`<li>${example}</li>`)}${more}</ul>
${advice.slice(0, ADVICE_SHOWN).map((text) => html`<p>${prose(text)}</p>`)}
<p><a href="${link({ cause: String(index) })}">Show ${plural(findings.length, "place")}</a>
<span class="rule">${rules.join(", ")}</span></p></details>`;
}

/** Rules write code between backticks. */
function prose(text: string): (Markup | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}

function chartRow(label: string, target: string, segments: Segment[], whole: number, number: Markup): Markup {
  return html`<li><a href="${target}"><span>${label}</span>${bar(segments, whole)}<span class="number">${number}</span></a></li>`;
}

function librariesCard({ libraries }: Assessment): Markup | false {
  const rows = libraries.map((use) =>
    chartRow(
      use.name,
      link({ search: `library:${use.name}` }),
      [
        [use.translated, "automatic"],
        [use.untranslated, "fix"],
      ],
      totalOf(use),
      html`${shareOf(use)} <small>of ${formatCount(totalOf(use))}</small>`,
    ),
  );
  return (
    rows.length > 0 &&
    html`<section class="card"><h2>Libraries</h2>
<p class="quiet">References that are <span class="key automatic">translated</span> and <span class="key fix">left</span></p>
<ul class="chart">${rows}</ul></section>`
  );
}

function heaviestCard(files: FileResult[]): Markup | false {
  const heaviest = files
    .map(({ path, findings }) => ({ path, errors: countOf(findings, "error"), warnings: countOf(findings, "warning") }))
    .map((file) => ({ ...file, places: file.errors + file.warnings }))
    .filter(({ places }) => places > 0)
    .sort((a, b) => b.places - a.places)
    .slice(0, FILES_SHOWN);
  const rows = heaviest.map(({ path, errors, warnings, places }) =>
    chartRow(
      path,
      link({ file: path }),
      [
        [errors, "fix"],
        [warnings, "check"],
      ],
      heaviest[0]?.places ?? 0,
      html`${formatCount(places)} <small>${places === 1 ? "place" : "places"}</small>`,
    ),
  );
  return (
    rows.length > 1 && html`<section class="card"><h2>Where the work is</h2><ul class="chart">${rows}</ul></section>`
  );
}

function listCard(heading: string, items: string[], isOpen = false): Markup | false {
  return (
    items.length > 0 &&
    html`<details class="card list"${isOpen && html` open`}><summary><h2>${heading}</h2>
<span class="number">${formatCount(items.length)}</span></summary><ul>${items.map((item) => html`<li>${item}</li>`)}</ul></details>`
  );
}
