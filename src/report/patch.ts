// A patch in git's format. Contents pass through as Latin-1, which keeps every byte of any encoding.
import { blobId } from "../files/git.js";
import { bytesOfPath } from "../files/system.js";
import { library } from "../libraries.js";
import { type LineChange, lineChanges, splitLines } from "./line-changes.js";

/** A file that becomes a link, or the reverse, is two changes: its removal, then its creation. */
export interface FileChange {
  /** With `/`, from the folder that the patch is applied in. */
  path: string;
  /** Absent for a new file. */
  before?: Uint8Array;
  /** Absent for a removed file. */
  after?: Uint8Array;
  /** git keeps only whether the owner may execute the file. */
  mode?: number;
  /** The mode that the file had, where it changes. */
  modeBefore?: number;
  /** The bytes are a symbolic link's target. */
  isLink?: boolean;
}

const NO_BLOB = "0".repeat(40);
const CONTEXT = 3;
const BYTES_A_LINE = 52;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE_85 = `0123456789${LETTERS}!#$%&()*+-;<=>?@^_\`{|}~`;

export function unifiedPatch(changes: FileChange[]): Buffer {
  return Buffer.concat(changes.map((change) => Buffer.from(filePatch(change), "latin1")));
}

function filePatch({ path, before, after, mode, modeBefore = mode, isLink }: FileChange): string {
  if (!before && !after) return "";
  const gitMode = (bits = 0): string => (isLink ? "120000" : bits & 0o100 ? "100755" : "100644");
  const [oldMode, newMode] = [gitMode(modeBefore), gitMode(mode)];
  const [oldName, newName] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const [oldBytes, newBytes] = [Buffer.from(before ?? []), Buffer.from(after ?? [])];
  let modes = "";
  if (!before) modes = `new file mode ${newMode}\n`;
  else if (!after) modes = `deleted file mode ${oldMode}\n`;
  else if (oldMode !== newMode) modes = `old mode ${oldMode}\nnew mode ${newMode}\n`;
  const header = `diff --git ${oldName} ${newName}\n${modes}`;
  if (oldBytes.equals(newBytes)) return modes && header;
  const index = `index ${before ? blobId(before) : NO_BLOB}..${after ? blobId(after) : NO_BLOB}${!modes && (isLink || mode !== undefined) ? ` ${newMode}` : ""}\n`;
  if (oldBytes.includes(0) || newBytes.includes(0)) {
    return `${header}${index}GIT binary patch\n${literal(newBytes)}${literal(oldBytes)}`;
  }
  // A tab tells patch(1) where a name with spaces ends.
  const label = (name: string, exists: unknown): string =>
    exists ? name + (name.includes(" ") ? "\t" : "") : "/dev/null";
  const names = `--- ${label(oldName, before)}\n+++ ${label(newName, after)}\n`;
  return (
    header + index + names + hunks(splitLines(oldBytes.toString("latin1")), splitLines(newBytes.toString("latin1")))
  );
}

function quoted(name: string): string {
  const escaped = bytesOfPath(name)
    .toString("latin1")
    .replace(/["\\]/g, "\\$&")
    .replace(/[^ -~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return escaped === name ? name : `"${escaped}"`;
}

function hunks(before: string[], after: string[]): string {
  const marked = (mark: string, lines: string[]): string =>
    lines.map((line) => mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`)).join("");
  const range = (start: number, count: number): string => `${count === 0 ? start : start + 1},${count}`;
  let text = "";
  let growth = 0;
  for (const group of neighbours(lineChanges(before, after))) {
    const start = Math.max(0, group[0].at - CONTEXT);
    const newStart = start + growth;
    let body = "";
    let next = start;
    for (const { at, removed, added } of group) {
      body += marked(" ", before.slice(next, at)) + marked("-", before.slice(at, at + removed)) + marked("+", added);
      next = at + removed;
      growth += added.length - removed;
    }
    const end = Math.min(before.length, next + CONTEXT);
    text += `@@ -${range(start, end - start)} +${range(newStart, end + growth - newStart)} @@\n`;
    text += body + marked(" ", before.slice(next, end));
  }
  return text;
}

/** Changes whose context would touch share a hunk. */
function neighbours(changes: LineChange[]): [LineChange, ...LineChange[]][] {
  const groups: [LineChange, ...LineChange[]][] = [];
  let end = -Infinity;
  for (const change of changes) {
    if (change.at - end <= 2 * CONTEXT) groups.at(-1)?.push(change);
    else groups.push([change]);
    end = change.at + change.removed;
  }
  return groups;
}

/** One side of a binary patch: deflated, in base 85, each line led by a letter for its length. */
function literal(bytes: Buffer): string {
  const deflated = library("node:zlib").deflateSync(bytes);
  const lines = [`literal ${bytes.length}`];
  for (let start = 0; start < deflated.length; start += BYTES_A_LINE) {
    const piece = deflated.subarray(start, start + BYTES_A_LINE);
    const padded = Buffer.concat([piece], Math.ceil(piece.length / 4) * 4);
    let line = LETTERS.charAt(piece.length - 1);
    for (let at = 0; at < padded.length; at += 4) {
      const word = padded.readUInt32BE(at);
      for (let power = 4; power >= 0; power--) line += BASE_85[Math.floor(word / 85 ** power) % 85];
    }
    lines.push(line);
  }
  return `${lines.join("\n")}\n\n`;
}
