// SARIF 2.1.0, for GitHub code scanning and for editors.
import { isAbsolute, normalize, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { library } from "../libraries.js";
import type { PortResult } from "../port/result.js";
import { RULES } from "../translate/catalogue.js";
import { findingsOf, type PlacedFinding, printable, type ReportOptions } from "./findings.js";
import { jsonText } from "./json-text.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

export function sarifReport(result: PortResult, { version, notes = false }: ReportOptions): string {
  const findings = findingsOf(result, notes);
  const rules = [...new Set(findings.map(({ rule }) => rule))].sort();
  const fingerprint = fingerprinter();
  const run = {
    tool: { driver: { name: "hipify-ts", version, rules: rules.map(descriptorOf) } },
    invocations: [
      {
        executionSuccessful: result.failures.length === 0,
        toolExecutionNotifications: [
          ...result.failures.map((text) => ({ level: "error", message: messageOf(text) })),
          ...result.remarks.map((text) => ({ level: "note", message: messageOf(text) })),
        ],
      },
    ],
    columnKind: "utf16CodeUnits",
    results: findings.map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: rules.indexOf(finding.rule),
      level: finding.severity,
      message: messageOf(`${finding.message.replace(/\.$/, "")}. ${finding.advice}`),
      locations: [{ physicalLocation: locationOf(finding) }],
      partialFingerprints: { "hipifyLine/v1": fingerprint(finding) },
    })),
  };
  return `${jsonText({ $schema: SCHEMA, version: "2.1.0", runs: [run] })}\n`;
}

function descriptorOf(id: string): object {
  const rule = RULES.get(id);
  if (!rule) return { id };
  const { summary, problem, advice, example, severity } = rule;
  const text = `${problem}\n\n${advice}`;
  const blocks = example ? [`CUDA:\n\n~~~\n${example.cuda}\n~~~`, `HIP:\n\n~~~\n${example.hip}\n~~~`] : [];
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: problem },
    help: { text, markdown: [markdownOf(text), ...blocks].join("\n\n") },
    defaultConfiguration: { level: severity },
  };
}

/** `__CUDA_ARCH__` must not turn bold. Code spans stay as they are. */
function markdownOf(text: string): string {
  return text.replace(/`[^`]*`|[\\*_<[]/g, (match) => (match.length > 1 ? match : `\\${match}`));
}

/** In a SARIF message `{0}` is a placeholder and `[a](b)` a link. */
function messageOf(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[{}]/g, "$&$&")
      .replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]"),
  };
}

function locationOf({ path, line, column, length, sourceLine }: PlacedFinding): object {
  const relativeUri = (): string =>
    normalize(path)
      .split(sep)
      // The round trip replaces half a surrogate pair, which encodeURIComponent throws on.
      .map((part) => encodeURIComponent(Buffer.from(part).toString()))
      .join("/");
  const escapeRest = (uri: string): string => uri.replace(/[[\]^|]/g, encodeURIComponent);
  const covered = sourceLine.slice(column - 1, column - 1 + length);
  return {
    artifactLocation: isAbsolute(path)
      ? { uri: escapeRest(pathToFileURL(path).href) }
      : { uri: relativeUri(), uriBaseId: "%SRCROOT%" },
    region: {
      startLine: line,
      startColumn: column,
      endColumn: column + length,
      snippet: covered ? { text: covered } : undefined,
    },
  };
}

/** A finding keeps its fingerprint when lines are added above it or its line is indented. */
function fingerprinter(): (finding: PlacedFinding) => string {
  const seen = new Map<string, number>();
  return ({ path, rule, sourceLine }) => {
    const key = `${normalize(path)}\0${rule}\0${sourceLine.trim()}`;
    const occurrence = (seen.get(key) ?? 0) + 1;
    seen.set(key, occurrence);
    return `${library("node:crypto").createHash("sha256").update(key).digest("hex").slice(0, 16)}:${occurrence}`;
  };
}
