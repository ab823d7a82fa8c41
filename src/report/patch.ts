// A patch in git's format. Contents pass through as Latin-1, which keeps every byte of any encoding.
// The library prints the hunks. It has no form for binary files, nor for names that are not UTF-8.
import { blobId } from "../files/git.js";
import { bytesOfPath } from "../files/system.js";
import { library } from "../libraries.js";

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
  const { formatPatch, structuredPatch, OMIT_HEADERS } = library("diff");
  const [oldText, newText] = [oldBytes.toString("latin1"), newBytes.toString("latin1")];
  const hunks = structuredPatch("", "", oldText, newText, "", "", { context: CONTEXT });
  return header + index + names + formatPatch(hunks, OMIT_HEADERS);
}

function quoted(name: string): string {
  const escaped = bytesOfPath(name)
    .toString("latin1")
    .replace(/["\\]/g, "\\$&")
    .replace(/[^ -~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return escaped === name ? name : `"${escaped}"`;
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
