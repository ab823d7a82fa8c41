import { isUtf8 } from "node:buffer";

/** `latin1` stands for every 8-bit or double-byte encoding: it maps bytes to characters and back unchanged. */
export type Encoding = "utf8" | "latin1" | "utf16le" | "utf16be";

export interface DecodedText {
  /** Without the byte-order mark. */
  text: string;
  encoding: Encoding;
  mark: Buffer;
  /** The file ends its lines with a carriage return alone, which the text has as newlines. */
  usesReturns?: boolean;
}

const MARKS: [Encoding, Buffer][] = [
  ["utf8", Buffer.from([0xef, 0xbb, 0xbf])],
  ["utf16le", Buffer.from([0xff, 0xfe])],
  ["utf16be", Buffer.from([0xfe, 0xff])],
];

const NO_MARK = Buffer.alloc(0);
const SAMPLE_SIZE = 4096;

const DOUBLE_BYTE = /[\x81-\xfe][\x40-\x7e\x80-\xfe]/g;
/** Latin-1 keeps only a character's low byte, which here is a backslash's. */
const HIDDEN_BACKSLASH = "\u015c";

/** Undefined for a binary file. `encode` gives the same bytes back. */
export function decode(bytes: Buffer): DecodedText | undefined {
  const decoded = decodeCharacters(bytes);
  if (!decoded || decoded.text.includes("\n") || !decoded.text.includes("\r")) return decoded;
  return { ...decoded, text: decoded.text.replaceAll("\r", "\n"), usesReturns: true };
}

function decodeCharacters(bytes: Buffer): DecodedText | undefined {
  const [marked, mark] = MARKS.find(([, one]) => one.every((byte, at) => bytes[at] === byte)) ?? [
    unmarkedUtf16(bytes),
    NO_MARK,
  ];
  const body = bytes.subarray(mark.length);
  if (marked === "utf16le" || marked === "utf16be") {
    if (body.length % 2 !== 0) return undefined;
    const text = (marked === "utf16be" ? Buffer.from(body).swap16() : body).toString("utf16le");
    return text.includes("\0") ? undefined : { text, encoding: marked, mark };
  }
  if (body.includes(0)) return undefined;
  if (isUtf8(body)) return { text: body.toString("utf8"), encoding: "utf8", mark };
  return { text: hideTrailingBackslashes(body.toString("latin1")), encoding: "latin1", mark };
}

/** Code is mostly ASCII, so in UTF-16 most of its characters are a printable byte beside a zero. */
function unmarkedUtf16(bytes: Buffer): Encoding | undefined {
  const start = bytes.subarray(0, SAMPLE_SIZE);
  if (!start.includes(0)) return undefined;
  const fits = (ascii: 0 | 1): boolean => {
    let count = 0;
    for (let at = 0; at + 1 < start.length; at += 2)
      if (start[at + 1 - ascii] === 0 && /[ -~\t\r\n]/.test(String.fromCharCode(start[at + ascii] as number))) count++;
    return count * 4 > start.length;
  };
  return fits(0) ? "utf16le" : fits(1) ? "utf16be" : undefined;
}

/** In Shift-JIS, GBK and Big5, a character's second byte may be that of a backslash, and must not escape anything. */
function hideTrailingBackslashes(text: string): string {
  const pairs = text.match(DOUBLE_BYTE) ?? [];
  const isPlainlyDoubleByte =
    pairs.filter((pair) => /^[\x81-\x83\x88-\x90]|[\x80-\xfe]$/.test(pair)).length * 2 >= pairs.length;
  return isPlainlyDoubleByte ? text.replace(DOUBLE_BYTE, (pair) => pair.replace("\\", HIDDEN_BACKSLASH)) : text;
}

/** `lines` as the decoded file would hold them. */
export function encode({ encoding, mark, usesReturns }: DecodedText, lines: string): Buffer {
  const text = usesReturns ? lines.replaceAll("\n", "\r") : lines;
  const body = encoding === "utf16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, encoding);
  return mark.length > 0 ? Buffer.concat([mark, body]) : body;
}
