// Makes and checks fixtures/ptx/nvidia.json. fixtures/ptx/record.sh shows the steps.
import { readFileSync, writeFileSync } from "node:fs";
import { translate } from "../../src/translate/translate-text.js";
import { FORMS } from "./forms.js";
import { programFor } from "./program.js";
import { differences, summarise } from "./results.js";

const [command, first, second] = process.argv.slice(2);
if (command === "sources") {
  writeFileSync(first, programFor(FORMS));
  writeFileSync(second, translate(programFor(FORMS)).text);
} else if (command === "keep") {
  writeFileSync(second, `${JSON.stringify(summarise(readFileSync(first)), null, 1)}\n`);
} else {
  const [ours, nvidias] = [first, second].map((path) => summarise(readFileSync(path), () => true));
  const different = differences(ours, nvidias);
  console.log([...different, `${FORMS.length - different.length} of ${FORMS.length} forms agree`].join("\n"));
  process.exitCode = different.length > 0 ? 1 : 0;
}
