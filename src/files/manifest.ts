// What the last run wrote into an output folder, so that the next can tell its own files from a person's.
import { closeSync, readSync, type Stats } from "node:fs";
import { join } from "node:path";
import { library } from "../libraries.js";
import { UserError } from "../text/user-error.js";
import { attempt } from "./failures.js";
import { MANIFEST_FILE } from "./own-files.js";
import { inspect } from "./paths.js";
import { openSync, readFileSync, readlinkSync } from "./system.js";

const VERSION = 1;
const CHUNK_SIZE = 2 ** 20;

export interface Manifest {
  /** Each path to the digest of what was written there. */
  files: Map<string, string>;
  /** Only while a run is under way: the digests that it is replacing. */
  previous: Map<string, string>;
  /** The options that shape a port, as the command line writes them. Release 0.1 did not record them. */
  options?: string;
}

export function digestOf(content: Uint8Array): string {
  return library("node:crypto").createHash("sha256").update(content).digest("hex");
}

export function digestOfLink(target: string): string {
  return `link:${target}`;
}

let chunk: Buffer | undefined;

export function digestOnDisk(path: string, stats?: Stats): string {
  if (stats?.isSymbolicLink()) return digestOfLink(readlinkSync(path));
  const hash = library("node:crypto").createHash("sha256");
  const file = openSync(path, "r");
  chunk ??= Buffer.allocUnsafe(CHUNK_SIZE);
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

export function manifestText({ files, previous, options }: Manifest): Buffer {
  const sorted = (map: Map<string, string>): object =>
    Object.fromEntries([...map].sort(([a], [b]) => (a < b ? -1 : 1)));
  const data = {
    version: VERSION,
    options,
    files: sorted(files),
    previous: previous.size > 0 ? sorted(previous) : undefined,
  };
  return Buffer.from(`${JSON.stringify(data, null, 1)}\n`);
}

/** With `force`, a damaged manifest counts as none. */
export function readManifest(folder: string, shown: string, force: boolean): Manifest {
  const [path, name] = [join(folder, MANIFEST_FILE), join(shown, MANIFEST_FILE)];
  const empty: Manifest = { files: new Map(), previous: new Map() };
  if (!inspect(path)) return empty;
  const data = parse(attempt("read", name, () => readFileSync(path, "utf8")));
  if (typeof data?.version === "number" && data.version > VERSION) {
    throw new UserError(`${name} has version ${data.version}, which needs a later hipify-ts`);
  }
  const [files, previous] = [digestsIn(data?.files), digestsIn(data?.previous ?? {})];
  if (data?.version === VERSION && files && previous)
    return { files, previous, options: typeof data.options === "string" ? data.options : undefined };
  if (force) return empty;
  throw new UserError(`${name} is damaged, so hand edits cannot be told from generated files; --force overwrites both`);
}

function parse(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

function digestsIn(value: unknown): Map<string, string> | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const entries = Object.entries(value);
  const staysInside = (path: string): boolean => path.split("/").every((part) => part !== "" && part !== "..");
  return entries.every(([path, digest]) => staysInside(path) && typeof digest === "string")
    ? new Map(entries)
    : undefined;
}
