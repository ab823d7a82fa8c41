// Reads a user's JSON file, and says in their terms what is wrong with it.
import { readFileSync } from "node:fs";
import type { ErrorObject } from "ajv";
import type { ParseError } from "jsonc-parser";
import { attempt, causeOf } from "../files/failures.js";
import { library } from "../libraries.js";
import { readPackageFile } from "../package-root.js";
import { decode } from "../text/encoding.js";
import { Lines } from "../text/lines.js";
import { didYouMean } from "../text/suggestions.js";
import { UserError } from "../text/user-error.js";

const FORMAT_VERSION = 1;

export function readJson(path: string): unknown {
  const text = decode(attempt("read", path, () => readFileSync(path)))?.text;
  if (text === undefined) throw new UserError(`${path} is not a text file`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path}${faultIn(text) ?? `: not valid JSON: ${causeOf(error)}`}`);
  }
}

/** Node's own message often has no place. */
function faultIn(text: string): string | undefined {
  const { parse, printParseErrorCode } = library("jsonc-parser");
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [fault] = errors;
  if (!fault) return undefined;
  const { line, column } = new Lines(text).positionOf(fault.offset);
  const cause = printParseErrorCode(fault.error).replace(/\B[A-Z]/g, " $&");
  return `:${line}:${column}: not valid JSON: ${cause.toLowerCase()}`;
}

/** `schema` names a file in schema/. */
export function readValid<T>(path: string, schema: string): T {
  const data = readJson(path);
  const version = (data as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new UserError(`${path} has version ${version}, which needs a later hipify-ts`);
  }
  const { Ajv } = library("ajv");
  const load = (name: string): object => ({ ...JSON.parse(readPackageFile(name)), $id: `package:/${name}` });
  const ajv = new Ajv({ verbose: true, strict: false, meta: false, validateSchema: false, code: { optimize: false } });
  const validate = ajv.addSchema(load("mappings/schema/names.json")).compile(load(`schema/${schema}.schema.json`));
  const [error] = validate(data) ? [] : (validate.errors ?? []);
  if (error) throw new UserError(`${path}: ${describe(error)}`);
  return data as T;
}

function describe({ instancePath, keyword, params, parentSchema, data, message, propertyName }: ErrorObject): string {
  const keys = instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const key = keys.length > 0 ? `"${keys.join(".")}"` : "the file";
  if (keyword === "additionalProperties") {
    const unknown = String(params.additionalProperty);
    const known = Object.keys(parentSchema?.properties ?? {}).filter((name) => name !== "$schema");
    return `unknown key "${[...keys, unknown].join(".")}"${didYouMean(unknown, known) || `; the keys are ${known.join(", ")}`}`;
  }
  if (keyword === "enum") {
    const allowed = [...new Set((params.allowedValues as unknown[]).map(String))];
    return `${key} must be one of ${allowed.join(", ")}, not ${JSON.stringify(data)}${didYouMean(String(data), allowed)}`;
  }
  if (keyword === "const") return `${key} must be ${JSON.stringify(params.allowedValue)}, not ${JSON.stringify(data)}`;
  if (keyword === "pattern" && parentSchema?.examples) {
    return `${key} has ${JSON.stringify(propertyName ?? data)}, but wants something like "${parentSchema.examples[0]}"`;
  }
  if (keyword !== "type") return `${key} ${message}`;
  return `${key} must be ${params.type === "array" ? "a list" : `${params.type === "object" ? "an" : "a"} ${params.type}`}`;
}
