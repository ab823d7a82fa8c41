// What to do about each kind of message from a compiler or a linker.

const REPAIRED = "`--fix` does this for you.";

/** The first that fits applies. */
const ADVICE: [RegExp, string][] = [
  [/explicit qualification required|dependent base/, `Write this-> in front of the name. ${REPAIRED}`],
  [/'template' keyword/, `Write template in front of the name. ${REPAIRED}`],
  [/missing 'typename'/, `Write typename in front of the type. ${REPAIRED}`],
  [/cannot overload __/, `Give every declaration of the function the same __host__ and __device__. ${REPAIRED}`],
  [
    /(?:reference|call) to __host__/,
    "Mark what is used __host__ __device__, or put the use behind #ifndef __CUDA_ARCH__.",
  ],
  [
    /(?:reference|call) to __device__/,
    "Mark what is used __host__ __device__, or put the use behind #ifdef __CUDA_ARCH__.",
  ],
  [
    /'(?:hip|roc|thrust|rccl|miopen)\S*' file not found|cannot find -l(?:hip|roc|rccl|MIOpen)/,
    "Install that library of ROCm's, with its headers.",
  ],
  [
    /file not found|No such file/,
    "Install what provides the file. If your build makes it or names its folder, verify with --build.",
  ],
  [/cannot find -l|unable to find library/, "Install the library, or name its folder with -L."],
  [
    /undefined (?:hidden |protected )symbol/,
    "Device code is used across files. Compile and link with -fgpu-rdc, which is nvcc's -rdc=true.",
  ],
  [
    /undefined (?:reference|symbol)/,
    "Link the library or object that defines it. If that was built for CUDA, port it too.",
  ],
  [/multiple definition|duplicate symbol/, "Make the definition inline or static, or keep it in one file."],
  [/ambiguous/, "HIP has overloads and operators that CUDA lacks. Cast the operands to the type that is meant."],
  [
    /redefinition|conflicting types|redeclar/,
    "HIP's headers declare this name too. Rename yours, or put it behind #ifndef __HIPCC__.",
  ],
  [
    /invalid (?:input|output) constraint|invalid instruction|unknown register/,
    "This is PTX. Write it in C++ behind #ifdef __HIPCC__.",
  ],
  [/local memory .* exceeds/, "A block has 64 KiB of shared memory. Use smaller tiles."],
  [/initialization is not supported/, "Give the type an empty default constructor, and set the value in the kernel."],
  [/cannot be narrowed/, "Cast the value to the type of the element."],
  [
    /undeclared identifier|unknown type name|no member named|no template named/,
    "Include the header that declares it: CUDA's headers include more than HIP's. If your build defines it with -D, verify with --build.",
  ],
];

export function adviceFor(messages: string[]): string | undefined {
  return ADVICE.find(([pattern]) => messages.some((message) => pattern.test(message)))?.[1];
}
