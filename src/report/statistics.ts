// hipify-clang's statistics, as text and as CSV, so that scripts written for it read ours.
import type { FileResult, PortResult } from "../port/result.js";
import { type CountedUse, countUses, type Statistics } from "../translate/translation.js";
import { printable } from "./findings.js";

type Row = [label: string, value: string | number];

interface Section {
  title: string;
  csvHeading: string;
  rows: Row[];
}

interface Block {
  file: string;
  rows: Row[];
  sections: Section[];
}

const CATEGORIES = `error init version device context module library memory virtual_memory ordered_memory multicast
  unified stream event external_resource stream_memory execution graph occupancy texture surface tensor peer graphics
  driver_entry_point cpp coredump green_context error_log driver_interact profiler openGL D3D9 D3D10 D3D11 VDPAU EGL
  thread complex device_library device_function device_type include include_cuda_main_header
  include_cuda_main_header_v2 type literal numeric_literal define extern_shared kernel_launch`.split(/\s+/);

const APIS = "CUDA Driver,CUDA RT,cuComplex,cuBLAS,cuRAND,cuDNN,cuFFT,cuSPARSE,cuSOLVER,CUB,CAFFE2,RTC,TENSOR"
  .split(",")
  .map((name) => `${name} API`);

export function totalStatistics(files: FileResult[]): Statistics {
  const sum = (key: Exclude<keyof Statistics, "uses">): number =>
    files.reduce((n, file) => n + file.statistics[key], 0);
  return {
    uses: countUses(files.flatMap(({ statistics }) => statistics.uses)),
    replacedBytes: sum("replacedBytes"),
    totalBytes: sum("totalBytes"),
    changedLines: sum("changedLines"),
    totalLines: sum("totalLines"),
  };
}

export function sumOf(uses: CountedUse[]): number {
  return uses.reduce((sum, { count }) => sum + count, 0);
}

function percent(part: number, whole: number): string {
  return (whole === 0 ? 0 : (100 * part) / whole).toFixed(1);
}

/** What `order` does not list comes last. */
function tally(uses: CountedUse[], key: "category" | "api", order: string[]): Row[] {
  const counts = new Map<string, number>();
  for (const use of uses) counts.set(use[key], (counts.get(use[key]) ?? 0) + use.count);
  const rank = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return [...counts].sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

function sectionsOf(state: string, uses: CountedUse[]): Section[] {
  if (uses.length === 0) return [];
  return [
    { title: `${state} refs by type`, csvHeading: "CUDA ref type", rows: tally(uses, "category", CATEGORIES) },
    { title: `${state} refs by API`, csvHeading: "CUDA API", rows: tally(uses, "api", APIS) },
    {
      title: `${state} refs by names`,
      csvHeading: "CUDA ref name",
      rows: uses.map(({ name, count }) => [printable(name), count]),
    },
  ];
}

function blockOf(file: string, statistics: Statistics, seconds: number): Block {
  const { uses, replacedBytes, totalBytes, changedLines, totalLines } = statistics;
  const [converted, unconverted] = [uses.filter((use) => use.converted), uses.filter((use) => !use.converted)];
  const rows: Row[] = [
    ["CONVERTED refs count", sumOf(converted)],
    ["UNCONVERTED refs count", sumOf(unconverted)],
    ["CONVERSION %", percent(sumOf(converted), sumOf(uses))],
    ["REPLACED bytes", replacedBytes],
    ["TOTAL bytes", totalBytes],
    ["CHANGED lines of code", changedLines],
    ["TOTAL lines of code", totalLines],
    ["CODE CHANGED (in bytes) %", percent(replacedBytes, totalBytes)],
    ["CODE CHANGED (in lines) %", percent(changedLines, totalLines)],
    ["TIME ELAPSED s", seconds.toFixed(2)],
  ];
  return { file, rows, sections: [...sectionsOf("CONVERTED", converted), ...sectionsOf("UNCONVERTED", unconverted)] };
}

/** Among several files, those with nothing of CUDA's count only in the total. */
function blocksOf({ files, seconds }: PortResult): { blocks: Block[]; totals: Row[] } {
  const shown = files.filter((file) => files.length === 1 || file.content || file.statistics.uses.length > 0);
  const blocks = shown.map((file) => blockOf(printable(file.shownPath), file.statistics, file.seconds));
  if (files.length === 1) return { blocks, totals: [] };
  const totals: Row[] = [
    ["CONVERTED files", files.filter(({ content }) => content).length],
    ["PROCESSED files", files.length],
  ];
  return { blocks: [...blocks, blockOf("GLOBAL", totalStatistics(files), seconds)], totals };
}

export function statisticsText(result: PortResult): string {
  const { blocks, totals } = blocksOf(result);
  const part = (title: string, rows: Row[]): string =>
    `[HIPIFY] info: ${title}:\n${rows.map(([label, value]) => `  ${label}: ${value}\n`).join("")}`;
  const texts = blocks.map(
    ({ file, rows, sections }) =>
      `\n${part(`file '${file}' statistics`, rows)}${sections.map((s) => part(s.title, s.rows)).join("")}`,
  );
  return texts.join("") + (totals.length > 0 ? `\n${part("TOTAL statistics", totals)}` : "");
}

/** A spreadsheet must take a file's name as text, and in one cell. */
function cell(value: string | number): string {
  const text = typeof value === "string" && /^[=+\-@\t\r]/.test(value) ? `'${value}` : String(value);
  return /[;,"\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function statisticsCsv(result: PortResult): string {
  const { blocks, totals } = blocksOf(result);
  const part = (heading: string[], rows: Row[]): string =>
    `\n${[heading, ...rows].map((row) => `${row.map(cell).join(";")}\n`).join("")}`;
  const texts = blocks.map(
    ({ file, rows, sections }) =>
      part([`file '${file}' statistics:`], rows) + sections.map((s) => part([s.csvHeading, "Count"], s.rows)).join(""),
  );
  return texts.join("") + (totals.length > 0 ? part(["TOTAL statistics:"], totals) : "");
}
