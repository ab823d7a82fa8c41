// The nearest thing on AMD GPUs to each family of instructions that is not translated.

const ADVICE: [RegExp, string][] = [
  [/^(?:w|wg)?mma\b|^tcgen05/, "Use rocWMMA, or the __builtin_amdgcn_mfma_* and wmma builtins, for the matrix cores."],
  [
    /^(?:ld|st|mov)matrix/,
    "Use rocWMMA's load_matrix_sync and store_matrix_sync: AMD's fragments are laid out differently.",
  ],
  [
    /^cp\.|^st\.(?:async|bulk)|^tensormap|^fence\.proxy/,
    "Copy with plain loads and stores followed by __syncthreads(), or use __builtin_amdgcn_global_load_lds on gfx94x.",
  ],
  [
    /^barrier\.cluster|^mapa|^getctarank|^clusterlaunch/,
    "AMD GPUs have no clusters. Exchange the data through global memory.",
  ],
  [
    /^(?:bar|barrier|mbarrier)\b/,
    "AMD GPUs have one barrier a block. Let every thread reach __syncthreads(), or count arrivals with atomics in shared memory.",
  ],
  [/^(?:bra|brx|call|ret)\b/, "Write the control flow in C++."],
  [/^exit/, "Return a flag to the kernel, and return from there."],
  [
    /^(?:tex|tld4|txq|suld|sust|sured|suq)\b/,
    "Use HIP's texture and surface functions, such as tex2D and surf2Dwrite.",
  ],
  [/^cvt\..*e\dm\d/, "Use the conversions in hip/hip_fp8.h."],
  [/^cvt\..*tf32/, "Round with cvt.rna.tf32.f32, which is translated."],
  [/f16/, "Use the functions in hip/hip_fp16.h or hip/hip_bf16.h."],
  [/^(?:atom|red|multimem)\b/, "Use HIP's atomic functions, or a loop on atomicCAS."],
  [/^elect/, "Let the lowest lane of __ballot(1) act."],
  [
    /^(?:createpolicy|applypriority|discard|setmaxnreg|griddepcontrol|pmevent)|cache_hint/,
    "It tunes NVIDIA's hardware and has no counterpart. Remove it, together with the code that sets it up.",
  ],
];

export function adviceFor(instruction = ""): string {
  return (
    ADVICE.find(([pattern]) => pattern.test(instruction))?.[1] ??
    "Write it in C++, or with a __builtin_amdgcn_* function, under #ifdef __HIP_PLATFORM_AMD__."
  );
}
