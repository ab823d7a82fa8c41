// node:fs, for names of any bytes. Node itself loses those that are not UTF-8, as from an old GBK or Latin-1 archive.
import { isUtf8 } from "node:buffer";
import fs, { type Dirent } from "node:fs";

/** Such a name keeps each of its high bytes as half a surrogate pair, which no real character is. */
const ESCAPE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const LOST_BYTE = "\ufffd";

export function bytesOfPath(path: string): Buffer {
  const parts = path.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, at) => Buffer.from(at % 2 === 1 ? [part.charCodeAt(0) - ESCAPE] : Buffer.from(part))),
  );
}

function pathOfBytes(bytes: Buffer): string {
  return bytes.toString("latin1").replace(/[^/]+/g, (name) => {
    const own = Buffer.from(name, "latin1");
    return isUtf8(own)
      ? own.toString()
      : name.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE + byte.charCodeAt(0)));
  });
}

function native<T>(value: T): T | Buffer {
  return typeof value === "string" && ESCAPED_BYTE.test(value) ? bytesOfPath(value) : value;
}

function takingAnyName<Action extends (...args: never[]) => unknown>(action: Action): Action {
  return ((...args: never[]) => action(...(args.map(native) as never[]))) as Action;
}

export const chmodSync = takingAnyName(fs.chmodSync);
export const copyFileSync = takingAnyName(fs.copyFileSync);
export const lstatSync = takingAnyName(fs.lstatSync);
export const mkdirSync = takingAnyName(fs.mkdirSync);
export const openSync = takingAnyName(fs.openSync);
export const readFileSync = takingAnyName(fs.readFileSync);
export const renameSync = takingAnyName(fs.renameSync);
export const rmdirSync = takingAnyName(fs.rmdirSync);
export const statSync = takingAnyName(fs.statSync);
export const symlinkSync = takingAnyName(fs.symlinkSync);
export const unlinkSync = takingAnyName(fs.unlinkSync);
export const utimesSync = takingAnyName(fs.utimesSync);
export const writeFileSync = takingAnyName(fs.writeFileSync);

export function readlinkSync(path: string): string {
  return pathOfBytes(fs.readlinkSync(native(path), "buffer"));
}

export function realpathSync(path: string): string {
  return pathOfBytes(fs.realpathSync.native(native(path), "buffer"));
}

export function listFolder(path: string): Dirent[] {
  const entries = fs.readdirSync(native(path), { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes(LOST_BYTE))) return entries;
  return fs
    .readdirSync(native(path), { withFileTypes: true, encoding: "buffer" as BufferEncoding })
    .map((entry) => Object.assign(entry, { name: pathOfBytes(Buffer.from(entry.name)) }));
}
