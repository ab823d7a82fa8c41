export { readMappings } from "./config/mappings.js";
export { explain } from "./explain/explain.js";
export type { PortOptions } from "./port/options.js";
export { port } from "./port/port.js";
export type { FileResult, PortResult } from "./port/result.js";
export type { Finding, Severity } from "./text/findings.js";
export { UserError } from "./text/user-error.js";
export { type TextOptions, translate } from "./translate/translate-text.js";
export type { Statistics, Translation } from "./translate/translation.js";
