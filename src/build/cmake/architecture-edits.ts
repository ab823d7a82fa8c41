// NVIDIA's architecture numbers go, unless the project's own logic reads them.
import type { CmakePort } from "./cmake-port.js";
import { assignmentOf, type Command } from "./parse.js";
import { cmakeArchitectures } from "./rules.js";

const VARIABLE = "CMAKE_CUDA_ARCHITECTURES";
const PROPERTY = "CUDA_ARCHITECTURES";

export function editArchitectures(port: CmakePort): void {
  for (const command of port.named("set_property", "set_target_properties")) removeProperty(port, command);
  if (port.isPorted) return;
  const settings = port.commands.flatMap((command, index) => {
    if (assignmentOf(command)?.variable !== VARIABLE) return [];
    const [before, after] = [port.commands[index - 1], port.commands[index + 1]];
    const isDefault = before?.name === "if" && after?.name === "endif" && mentions(before);
    return [{ start: isDefault ? before.start : command.start, end: isDefault ? after.end : command.end }];
  });
  const isRead = port.commands.some(
    (command) =>
      mentions(command) &&
      !port.isEdited(command) &&
      !settings.some(({ start, end }) => start <= command.start && command.end <= end),
  );
  port.needsSupport ||= isRead || (settings.length > 0 && !port.isPlain);
  for (const setting of settings) {
    if (!isRead) port.removeCommands(cmakeArchitectures, setting, VARIABLE);
    const message = isRead
      ? `${VARIABLE} stays for the project's own logic, and no longer chooses the GPU`
      : "CMAKE_HIP_ARCHITECTURES now names the GPUs";
    port.draft.report(cmakeArchitectures, setting, message);
  }
}

function mentions({ args }: Command): boolean {
  return args.some(({ text }) => text.includes(VARIABLE));
}

function removeProperty(port: CmakePort, command: Command): void {
  const { name, args } = command;
  const first = args.findIndex(({ text }) => text === "PROPERTY" || text === "PROPERTIES") + 1;
  const index = args.findIndex(({ text }, at) => at >= first && text === PROPERTY);
  const [property, value] = args.slice(index);
  if (first === 0 || index < 0 || !property) return;
  if (name === "set_property" || args.length === first + 2) port.removeCommands(cmakeArchitectures, command, PROPERTY);
  else if (value) port.removeArguments(cmakeArchitectures, command, property, value, PROPERTY);
}
