import { nvidiaVariables } from "../../mappings/environment.js";
import { lookUp } from "../../mappings/read.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { callAround } from "../../scan/lists.js";
import { joinedStrings } from "../../scan/strings.js";
import { TokenKind } from "../../scan/tokens.js";
import type { ReportDetails } from "../../text/draft.js";
import type { Rule } from "../rule.js";

interface Sign extends ReportDetails {
  pattern: RegExp;
  /** `$` stands for what the pattern found. */
  message: string;
  /** Counts only in a program that uses NVRTC. */
  isForRtc?: boolean;
}

const SIGNS: Sign[] = [
  {
    pattern:
      /(?<=^|\/)(?:lib(?:cuda(?:rt)?|cublas\w*|cufft|curand|cusparse|cusolver|cudnn|nvrtc|nccl|nvidia-ml|nvToolsExt)\.(?:so|dylib)[.\d]*|(?:nvcuda|nvml|cudart\d+_\d+)\.dll)$/,
    message: "$ is one of NVIDIA's libraries, and will not be there",
    advice: "Load libamdhip64.so or the ROCm library, and look up HIP's names in it.",
  },
  {
    pattern: /^\s*\.version\s+\d[\s\S]*?\.target\s+sm_/m,
    message: "this string holds PTX, which AMD GPUs cannot run",
    severity: "error",
    advice: "Write the kernel in HIP, and compile it with hipRTC or `hipcc --genco`.",
  },
  {
    pattern: /^\S*\.(?:ptx|cubin)$/,
    message: "$ names code for NVIDIA GPUs",
    advice: "Build the module from its source with `hipcc --genco`. The file may keep its name.",
  },
  {
    pattern:
      /^--?(?:gpu-architecture|arch)[= ](?:compute_|sm_)?\S*$|^--?(?:use_fast_math|fmad=\w+|ftz=\w+|maxrregcount\S*|lineinfo|rdc=\w+|relocatable-device-code\S*|default-device|dlto|include-path=\S*)$/,
    message: "$ is an option of NVIDIA's compiler, which hipRTC does not take",
    isForRtc: true,
    advice: "Use clang's form. hipRTC compiles for the current GPU where no --offload-arch is given.",
  },
  {
    pattern: /^(?:\S*\/)?(?:(?:nvcc|nvidia-smi)(?= -|$)|ptxas(?= -))/,
    message: "$ is one of NVIDIA's programs, and will not be there",
    advice: "Run hipcc or amd-smi, with their options.",
  },
  {
    pattern: /^\S+\.cu$/,
    message: "$ is compiled when the program runs, and its port has includes that hipRTC may not find",
    isForRtc: true,
    advice: "Remove its include of hip_runtime.h, which hipRTC has built in, and pass -I with the file's folder.",
  },
];

const MAY_MATTER = /cu|CUDA|GDRCOPY|NVIDIA_|nv|nccl|ptx|\.version|__global__|^"-/;
const LOOKS_UP = /^(?:dlsym|GetProcAddress|cuGetProcAddress|cudaGetDriverEntryPoint\w*)$/;

export const cudaInString: Rule = {
  id: "cuda-in-string",
  severity: "warning",
  summary: "Reports CUDA libraries, PTX files, compiler options and CUDA source in strings",
  problem: "Strings are never changed, so the program builds and then fails when it runs.",
  advice: "Move the source to a file, so that it is translated too, or port it by hand.",
  example: { cuda: 'dlopen("libcuda.so.1", RTLD_NOW);', hip: 'dlopen("libamdhip64.so", RTLD_NOW);' },
  apply(file, out) {
    const { tokens } = file;
    let done = -1;
    for (const token of tokens.all(TokenKind.String)) {
      if (token <= done) continue;
      const isJoined = tokens.kind(tokens.next(token)) === TokenKind.String;
      if (!isJoined && !MAY_MATTER.test(tokens.word(token))) continue;
      const string = joinedStrings(tokens, token);
      done = string.last;
      if (isJoined && !MAY_MATTER.test(`"${string.value}`)) continue;
      const sign = SIGNS.find(({ pattern }) => pattern.test(string.value));
      if (sign && (!sign.isForRtc || file.surroundings.tables.has("rtc"))) {
        out.report(
          token,
          sign.message.replace("$", () => sign.pattern.exec(string.value)?.[0] ?? ""),
          sign,
        );
      } else if (/\b__global__\b[\s\S]*\(/.test(string.value)) {
        const name = nameToPort(file, string.value);
        if (name) out.report(token, `this string holds CUDA source, which is not translated and uses ${name}`);
        else
          out.report(token, "this string holds kernel source, which hipRTC should take as it is", { severity: "note" });
      } else if (lookUp(nvidiaVariables(), string.value)) {
        out.report(token, `nothing on an AMD machine sets or reads ${string.value}`, {
          advice: nvidiaVariables()[string.value],
        });
      } else if (isLookedUp(file, token, string.value)) {
        const advice = `Look up ${file.names.get(string.value)?.hip ?? "HIP's function"} instead.`;
        out.report(token, `${string.value} is looked up by its CUDA name`, { advice });
      }
    }
  },
};

function nameToPort({ names }: AnalysedFile, source: string): string | undefined {
  return source.match(/\b[A-Za-z_]\w*(?:\.h\b)?/g)?.find((word) => {
    const entry = names.get(word);
    return entry ? entry.hip !== word : /^(?:asm|__CUDA\w+|(?:cuda|cooperative)\w+\.h|mma\.h)$/.test(word);
  });
}

function isLookedUp({ tokens, names }: AnalysedFile, token: number, value: string): boolean {
  return (
    /^\w+$/.test(value) && LOOKS_UP.test(tokens.word(callAround(tokens, token)?.call.name ?? -1)) && !!names.get(value)
  );
}
