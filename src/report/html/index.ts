import type { PortResult } from "../../port/result.js";
import { PLAIN_STYLE } from "../style.js";
import { summaryText } from "../summary.js";
import { html } from "./markup.js";

export function htmlReport(result: PortResult, { version }: { version: string }): string {
  const lines = summaryText(result, PLAIN_STYLE).split("\n");
  return html`<!doctype html><meta charset="utf-8"><title>hipify-ts ${version}</title><pre>${lines.map((line) => html`${line}\n`)}</pre>\n`
    .text;
}
