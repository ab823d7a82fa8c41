// One page that needs nothing else: no server, no network, no other file.

import { basename } from "node:path";
import { library } from "../../libraries.js";
import type { PortResult } from "../../port/result.js";
import { type Assessment, assess } from "../assessment.js";
import { formatCount, type ReportOptions } from "../findings.js";
import { jsonText } from "../json-text.js";
import { verificationLine } from "../verdict.js";
import { pageScript, pageStyle } from "./assets.js";
import { pageData } from "./data.js";
import { html, Markup } from "./markup.js";
import { overview, STATE_LABELS } from "./overview.js";

const KEYS = [
  ["o", "Overview"],
  ["f", "Files"],
  ["/", "Search"],
  ["n p", "Next and previous finding, across files"],
  ["j k", "Next and previous file"],
  ["↑ ↓ ← →", "Move in the tree, close and open folders"],
  ["Enter", "Go from the search to the tree, and from the tree to the code"],
  ["t", "Light or dark"],
  ["?", "This list"],
] as const;

/** The diffs need a result made with `keepText`. */
export function htmlReport(result: PortResult, { version }: Pick<ReportOptions, "version">): string {
  const assessment = assess(result);
  const project = basename(result.root);
  const script = pageScript();
  const scriptHash = library("node:crypto").createHash("sha256").update(script.text).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${scriptHash}'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="hipify-ts ${version}">
<link rel="icon" href="data:,">
<title>${project}: CUDA to HIP</title>
<style>${pageStyle()}</style>
</head>
<body>
<header>
<p class="project"><b>${project}</b> <span>CUDA → HIP</span></p>
<nav aria-label="Views"><a class="tab" id="to-overview" href="#view=overview">Overview</a><a class="tab" id="to-files" href="#view=files">Files</a></nav>
<span class="quiet maker">hipify-ts ${version}</span>
<button id="theme" type="button">Theme</button>
<button id="show-keys" type="button">Keys</button>
</header>
<main id="overview" tabindex="-1"><div class="sheet">${overview(result, assessment)}
<noscript><p>The files and their diffs need JavaScript.</p></noscript>
<p class="quiet">${verificationLine(result)[0] ?? "This report comes from reading the source. Nothing was compiled or run for it."}</p></div></main>
<main id="files" hidden>${explorer(assessment)}</main>
${keysDialog()}
<script id="data" type="application/json">${new Markup(jsonText(pageData(result.files, assessment.causes), 0))}</script>
<script type="module">${script}</script>
</body>
</html>
`.text;
}

function explorer({ causes, files, findings }: Assessment): Markup {
  const states = STATE_LABELS.toReversed().map(
    ([state, label]) =>
      html`<label class="chip"><input type="checkbox" name="state" value="${state}"><span class="key ${state}">${formatCount(files[state])} ${label}</span></label>`,
  );
  const options = causes.map(
    (cause, index) => html`<option value="${index}">${cause.title} (${cause.findings.length})</option>`,
  );
  return html`<aside aria-label="File list">
<div id="filters" role="search">
<input id="search" type="search" placeholder="Search paths, code and findings  ( / )" aria-label="Search" autocomplete="off" spellcheck="false">
<div role="group" aria-label="Show only files">${states}</div>
<select id="cause" aria-label="Cause"><option value="">Every cause</option>${options}</select>
<div><label><input id="notes" type="checkbox"> Show notes (${formatCount(findings.note)})</label>
<span id="matches" class="quiet" role="status"></span></div>
</div>
<div id="tree" role="tree" tabindex="0" aria-label="Files"></div>
</aside>
<section aria-labelledby="path">
<div class="toolbar"><h1 id="path">Files</h1><span id="position" class="quiet" role="status"></span>
<button id="previous" type="button" aria-keyshortcuts="p">Previous</button>
<button id="next" type="button" aria-keyshortcuts="n">Next finding</button></div>
<div id="diff" tabindex="0" role="region" aria-label="Changes"></div>
</section>`;
}

function keysDialog(): Markup {
  const rows = KEYS.map(
    ([keys, action]) => html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd> `)}</dt><dd>${action}</dd>`,
  );
  return html`<dialog id="keys" aria-labelledby="keys-title"><h2 id="keys-title">Keys</h2><dl>${rows}</dl>
<form method="dialog"><button>Close</button></form></dialog>`;
}
