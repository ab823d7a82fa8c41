import { readTable } from "./read.js";

let variables: Record<string, string> | undefined;

/** The environment variables that only NVIDIA's software reads, with what to do instead. HIP reads CUDA_VISIBLE_DEVICES. */
export function nvidiaVariables(): Record<string, string> {
  variables ??= readTable<Record<string, string>>("environment.json");
  return variables;
}
