import { isUtf8 } from "node:buffer";

/** `latin1` stands for every 8-bit or double-byte encoding: it maps bytes to characters and back unchanged. */
export type Encoding = "utf8" | "latin1" | "utf16le" | "utf16be";

export interface DecodedText {
  /** Without the byte-order mark. */
  text: string;
  encoding: Encoding;
  mark: Buffer;
  /** The file ends its lines with a carriage return alone, which the text has as newlines. */
  usesReturns: boolean;
}

/** A byte-order mark, or the zero beside the first letter of UTF-16. */
const OPENING = /^(?:\xef\xbb\xbf|(?<little>\xff\xfe|(?=[\t-~]\0))|(?<big>\xfe\xff|(?=\0[\t-~])))/;

/** Undefined for a binary file. `encode` gives the same bytes back. */
export function decode(bytes: Buffer): DecodedText | undefined {
  const opening = OPENING.exec(bytes.toString("latin1", 0, 3));
  const [mark, groups] = [opening?.[0] ?? "", opening?.groups ?? {}];
  const body = bytes.subarray(mark.length);
  const wide = groups.little !== undefined ? "utf16le" : groups.big !== undefined ? "utf16be" : undefined;
  if (wide && body.length % 2 !== 0) return undefined;
  const encoding = wide ?? (isUtf8(body) ? "utf8" : "latin1");
  const text = encoding === "utf16be" ? Buffer.from(body).swap16().toString("utf16le") : body.toString(encoding);
  if (text.includes("\0")) return undefined;
  const usesReturns = !text.includes("\n") && text.includes("\r");
  return {
    text: usesReturns ? text.replaceAll("\r", "\n") : text,
    encoding,
    mark: Buffer.from(mark, "latin1"),
    usesReturns,
  };
}

/** `lines` as the decoded file would hold them. */
export function encode({ encoding, mark, usesReturns }: DecodedText, lines: string): Buffer {
  const text = usesReturns ? lines.replaceAll("\n", "\r") : lines;
  const body = encoding === "utf16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, encoding);
  return mark.length > 0 ? Buffer.concat([mark, body]) : body;
}
