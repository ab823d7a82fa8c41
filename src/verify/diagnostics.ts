// Reads what compilers, linkers, Make and CMake print.
import { stripVTControlCharacters } from "node:util";

/** A place as a tool wrote it. The column counts bytes. */
export interface Mention {
  file: string;
  line: number;
  column: number;
  /** Where Make said that it was. */
  folder: string;
  message: string;
}

export interface Diagnostic {
  kind: "error" | "warning" | "step";
  message: string;
  /** Its own place, then those of its notes, then the includes that led to it. Empty for a linker's error. */
  places: Mention[];
}

const PLACED = /^(.+?):(\d+):(?:(\d+):)? +(fatal error|error|warning|note|required from here)(?:: (.*))?$/;
const INCLUDED = /^(?:In file included| +) from (.+?):(\d+)(?::\d+)?[:,]$/;
const FORTRAN_PLACE = /^(\S+\.(?:[fF]\w*|cuf|CUF)):(\d+):(\d+):$/;
const MAKE_FOLDER = /^\S*make(?:\[\d+\])?: (Entering|Leaving) directory [`'](.*)'$/;
const MAKE_STEP = /^\S*make(?:\[\d+\])?: \*\*\* \[(.+?):(\d+): .*\] Error \d+|^(.+?):(\d+): \*\*\* (.*)/;
const CMAKE_ERROR = /^CMake Error at (.+?):(\d+) \(\w+\):$/;
const UNPLACED =
  /(undefined reference to .*|multiple definition of [^;]*|cannot find -l[\w+-]+|(?<=\bld[\w.]*: )cannot .*)|^(?:\S*\b(?:ld|lld|clang|gcc|g\+\+|cc1\w*|hipcc)[\w+.-]*: )?(?:fatal )?error: (?!ld returned|linker command|amdgcn-link command)(.*)/;
const ENDS_SOURCE = /^\S*make(?:\[\d+\])?: |errors? generated|^compilation terminated/;
const MEANS_OTHER_RESULTS = /\[-Wreturn-type\]$/;

export function parseDiagnostics(output: string): Diagnostic[] {
  const lines = stripVTControlCharacters(output).split(/\r?\n/);
  const found: Diagnostic[] = [];
  const folders = [""];
  /** What the next diagnostic was reached through. clang leaves out a chain of includes that it has just printed. */
  let leads: Mention[] = [];
  let open: Diagnostic | undefined;
  /** gcc goes on behind an `#error`, and all that it says of that source is an echo. */
  let isDerailed = false;
  const mention = (file = "", line = "1", column = "1", message = ""): Mention => ({
    file,
    line: Number(line),
    column: Number(column),
    folder: folders.at(-1) ?? "",
    message,
  });
  for (const [index, line] of lines.entries()) {
    const [, verb, folder = ""] = MAKE_FOLDER.exec(line) ?? [];
    if (verb === "Entering") folders.push(folder);
    else if (verb && folders.includes(folder)) folders.splice(folders.lastIndexOf(folder), 1);

    if (ENDS_SOURCE.test(line)) isDerailed = false;
    const included = INCLUDED.exec(line);
    if (included) leads = [mention(included[1], included[2]), ...(INCLUDED.test(lines[index - 1] ?? "") ? leads : [])];

    const [, file, row, column, severity, message = ""] = PLACED.exec(line) ?? [];
    const place = mention(file, row, column, message);
    if (severity === "required from here") leads = [place];
    else if (severity === "note") open?.places.splice(open.places.findLastIndex((one) => one.message) + 1, 0, place);
    else if (severity) {
      const isWanted = !isDerailed && (severity !== "warning" || MEANS_OTHER_RESULTS.test(message));
      isDerailed ||= message.startsWith("#error") && severity !== "warning";
      open = isWanted
        ? { kind: severity === "warning" ? "warning" : "error", message, places: [place, ...leads] }
        : undefined;
      if (open) found.push(open);
    } else found.push(...otherDiagnostic(lines, index, mention));
  }
  return found.filter(({ message }) => !message.startsWith("too many errors"));
}

function otherDiagnostic(
  lines: string[],
  index: number,
  mention: (file?: string, line?: string, column?: string) => Mention,
): Diagnostic[] {
  const line = lines[index] ?? "";
  const following = lines.slice(index + 1, index + 8);
  const [fortran, cmake, step, unplaced] = [FORTRAN_PLACE, CMAKE_ERROR, MAKE_STEP, UNPLACED].map((pattern) =>
    pattern.exec(line),
  );
  if (fortran) {
    const message = following.map((one) => /^(?:(?:Fatal )?Error: (.*)|Warning)/.exec(one)).find(Boolean)?.[1];
    return message ? [{ kind: "error", message, places: [mention(fortran[1], fortran[2], fortran[3])] }] : [];
  }
  if (cmake) {
    const paragraph = following.slice(0, following.includes("") ? following.indexOf("") : undefined);
    return [
      { kind: "step", message: paragraph.map((one) => one.trim()).join(" "), places: [mention(cmake[1], cmake[2])] },
    ];
  }
  if (step) {
    const isEcho = /^\S*make\[\d+\]: (?:\*\*\*|Leaving)/.test(lines[index - 1] ?? "");
    const place = mention(step[1] ?? step[3], step[2] ?? step[4]);
    return isEcho ? [] : [{ kind: "step", message: step[5] ?? lines[index - 1] ?? line, places: [place] }];
  }
  return unplaced ? [{ kind: "error", message: unplaced[1] ?? unplaced[2] ?? line, places: [] }] : [];
}
