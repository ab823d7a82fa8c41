// Whatever a project's files hold or are called, it stays text in every format.
import { describe, expect, it } from "vitest";
import { findingsOf, plainLine } from "../../src/report/findings.js";
import { githubAnnotations } from "../../src/report/github.js";
import { htmlReport } from "../../src/report/html/index.js";
import { jsonReport } from "../../src/report/json.js";
import { sarifReport } from "../../src/report/sarif.js";
import { statisticsCsv, statisticsText } from "../../src/report/statistics.js";
import { PLAIN_STYLE } from "../../src/report/style.js";
import { summaryText } from "../../src/report/summary.js";
import { terminalFindings } from "../../src/report/terminal.js";
import { AWKWARD, OPTIONS, resultHolding } from "./results.js";

const CONTROL = /[^\t\n\P{Cc}]|\u202e/u;
const WORKFLOW_COMMAND = /^\s*::/m;

describe.each(AWKWARD)("%j", (text) => {
  const result = resultHolding(text);
  const findings = findingsOf(result, true);

  it("steers neither a terminal nor a CI runner", () => {
    const outputs = [
      findings.map(plainLine).join(""),
      terminalFindings(findings, PLAIN_STYLE),
      summaryText(result, PLAIN_STYLE),
      statisticsText(result),
      statisticsCsv(result),
      jsonReport(result, OPTIONS),
      sarifReport(result, OPTIONS),
    ];
    for (const output of outputs) {
      expect(output).not.toMatch(CONTROL);
      expect(output).not.toMatch(WORKFLOW_COMMAND);
    }
  });

  it("makes no annotation of its own", () => {
    const output = githubAnnotations(result, {});
    expect(output).not.toMatch(CONTROL);
    expect(output).toMatch(
      /^::error title=hipify-ts::.*\n(::error file=[^:,\n]+,line=\d,col=\d+,endColumn=\d+,title=[^:,]+::.*\n){2}$/,
    );
  });

  it("is no formula in the CSV", () => {
    expect(statisticsCsv(result)).not.toMatch(/(^|;)"?[=+@]/m);
  });

  it("comes back unchanged from JSON and SARIF", () => {
    expect(JSON.parse(jsonReport(result, OPTIONS)).findings[0]).toMatchObject({ path: text, message: text });
    const { uri } = JSON.parse(sarifReport(result, OPTIONS)).runs[0].results[0].locations[0].physicalLocation
      .artifactLocation;
    expect(uri).toMatch(/^[\w%/.!'()*~-]+$/);
    expect(decodeURIComponent(uri)).toBe(text);
  });

  it("adds no element or attribute to the page", () => {
    const page = htmlReport(result, OPTIONS);
    const [data = "", json = ""] = /<script id="data"[^>]*>(.*?)<\/script/.exec(page) ?? [];
    expect(JSON.parse(json).files[0].path).toBe(text);
    expect(json).not.toContain("<!--");
    const tags = (html: string) => html.replace(/"[^"<>]*"/g, "").match(/<[^<>]*>/g);
    const harmless = htmlReport(resultHolding("a b"), OPTIONS).replace(/<script id="data".*?<\/script/, "");
    expect(tags(page.replace(data, ""))).toEqual(tags(harmless));
    expect(page).not.toMatch(CONTROL);
  });
});
