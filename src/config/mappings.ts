import type { CustomMappings, HeaderMapping, NameMapping } from "../mappings/types.js";
import { UserError } from "../text/user-error.js";
import { readValid } from "./read-json.js";

interface MappingsFile {
  library?: string;
  advice?: string;
  names?: Record<string, string | Partial<NameMapping>>;
  headers?: Record<string, string | Omit<HeaderMapping, "table">>;
  custom_map?: Record<string, string>;
}

const NAME = /^[A-Za-z_]\w*(?:::\w+)*$/;
const HEADER = /^(?:#\s*include\s*)?[<"]?([\w./+-]*[./][\w./+-]*)[>"]?$/;

/** Reads files in the built-in format or in hipify_torch's. A later file wins. */
export function readMappings(...paths: string[]): CustomMappings {
  const all: CustomMappings = { names: Object.create(null), headers: Object.create(null) };
  for (const path of paths) {
    const {
      library,
      advice,
      names = {},
      headers = {},
      custom_map: plain = {},
    } = readValid<MappingsFile>(path, "mappings");
    for (const [from, to] of Object.entries(plain)) {
      const [header, target] = [HEADER.exec(from)?.[1], HEADER.exec(to)?.[1] ?? to];
      if (NAME.test(from)) all.names[from] = { hip: to };
      else if (header) all.headers[header] = { hip: target };
      else throw new UserError(`${path}: "custom_map.${from}" is neither a whole name nor a header`);
    }
    for (const [name, mapping] of Object.entries(names)) {
      if (typeof mapping !== "string" && mapping.support) {
        throw new UserError(
          `${path}: "names.${name}.support" is only for built-in mappings; include your header with "headers"`,
        );
      }
      const own = typeof mapping === "string" ? { hip: mapping } : mapping;
      all.names[name] = { ...(library && { library }), ...(advice && { advice }), ...own };
    }
    for (const [name, mapping] of Object.entries(headers)) {
      all.headers[name] = typeof mapping === "string" ? { hip: mapping } : { advice, ...mapping };
    }
  }
  return all;
}
