import type { AsmStatement, Caveat } from "./statement.js";
import { Unsupported } from "./unsupported.js";
import { call, helper, U32, U64, type Value } from "./values.js";

interface Effects {
  statement: AsmStatement;
  caveats: Set<Caveat>;
  requireNarrowWarp(): void;
}

const DIMENSIONS = new Map([
  ["%tid", "threadIdx"],
  ["%ntid", "blockDim"],
  ["%ctaid", "blockIdx"],
  ["%nctaid", "gridDim"],
]);

const TIMER_CAVEAT: Caveat = {
  message: "%globaltimer becomes HIP's wall clock, taken to tick at 100 MHz",
  advice: "Where hipDeviceAttributeWallClockRate is not 100000, define HIPIFY_WALL_CLOCK_KHZ to it.",
};

const WIDE_LANE_CAVEAT: Caveat = {
  message: "%laneid counts up to 63 on a 64-lane GPU",
  advice: "Check the code that uses it for an assumption of 32 lanes.",
};

/** Registers that describe NVIDIA's hardware, and the closest thing that AMD's has. */
const APPROXIMATED = new Map<string, { value: Value; caveat: Caveat }>([
  [
    "%warpid",
    {
      value: helper("warp_in_block", [], U32),
      caveat: {
        message: "%warpid, a warp's number in its multiprocessor, becomes its number in its block",
        advice: "Check that nothing needs it to differ between the blocks of one multiprocessor.",
      },
    },
  ],
  [
    "%smid",
    {
      value: helper("smid", [], U32),
      caveat: {
        message: "%smid becomes __smid(), whose numbers have gaps and can exceed the count of compute units",
        advice: "Do not use it as an index into an array of multiProcessorCount elements.",
      },
    },
  ],
  ["%globaltimer", { value: helper("globaltimer", [], U64), caveat: TIMER_CAVEAT }],
  ["%globaltimer_lo", { value: call("uint32_t", [helper("globaltimer", [], U64)], U32), caveat: TIMER_CAVEAT }],
  ["%globaltimer_hi", { value: call("uint32_t", ["hipify::ptx::globaltimer() >> 32"], U32), caveat: TIMER_CAVEAT }],
]);

const NO_COUNTERPART = /^%(?:nsmid|nwarpid|gridid|n?cluster|is_explicit|pm\d|envreg|clock_hi|\w+_smem_|current_graph)/;

/** The value of `%laneid` and the like, or undefined where the name is no special register. */
export function specialRegister(name: string, selector: string | undefined, effects: Effects): Value | undefined {
  const dimension = DIMENSIONS.get(name);
  if (dimension && /^[xyz]$/.test(selector ?? "")) return { text: `${dimension}.${selector}`, type: U32, loose: true };
  if (/^%(?:warpid|lanemask_(?:eq|[lg][te]))$/.test(name)) effects.requireNarrowWarp();
  if (name === "%laneid" && effects.statement.nativeWarp) effects.caveats.add(WIDE_LANE_CAVEAT);
  if (name === "%laneid") return call("hipify::lane_id", [], U32);
  if (/^%lanemask_(?:eq|[lg][te])$/.test(name)) return call(`hipify::${name.slice(1)}`, [], U32);
  if (name === "%clock") return call("uint32_t", ["clock64()"], U32);
  if (name === "%clock64") return call("uint64_t", ["clock64()"], U64);
  const approximated = APPROXIMATED.get(name);
  if (approximated) effects.caveats.add(approximated.caveat);
  if (!NO_COUNTERPART.test(name)) return approximated?.value;
  throw new Unsupported(
    `AMD GPUs have no register like ${name}`,
    "Pass the value from the host: a launch parameter, or a field of hipGetDeviceProperties.",
  );
}
