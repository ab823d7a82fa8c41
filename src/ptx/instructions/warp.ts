// Shuffles, votes and reductions, on the 32-lane warps of support/warp/warp.h.

import type { InstructionSet, Step, Translator } from "../step.js";
import { binary, call, helper, integer, PREDICATE, S32, U32, type Value } from "../values.js";

const activeLanes = call("hipify::activemask", [], U32);

/** The `.sync` forms name their lanes in the last operand. The older forms take the active ones. */
function members(step: Step): Value {
  step.frame.requireNarrowWarp();
  return step.take("sync") ? step.pass(step.operandCount - 1, U32) : activeLanes;
}

const shfl: Translator = (step) => {
  const mask = members(step);
  const mode = step.require("up", "down", "bfly", "idx");
  const [target, inRange] = step.destinations();
  const lane = helper(`shfl_${mode}_source`, ["hipify::lane_id()", step.pass(2, U32), step.pass(3, U32)], U32);
  const source = inRange ? step.keep(lane, "source") : lane;
  step.write(target, call("hipify::shfl_sync", [mask, step.read(1, U32), `${source.text}.lane`], U32));
  if (inRange) step.write(inRange, { text: `${source.text}.in_range`, type: PREDICATE });
};

const vote: Translator = (step) => {
  const sources = [members(step), step.read(1, PREDICATE)];
  const mode = step.require("ballot", "all", "any", "uni");
  const result = call(`hipify::${mode}_sync`, sources, U32);
  step.write(0, mode === "ballot" ? result : binary(result, "!=", integer(0, S32), PREDICATE));
};

const match: Translator = (step) => {
  step.require("any");
  const value = step.read(1, step.type());
  const matched = step.type().bits === 64 ? `(unsigned long long)(${value.text})` : value;
  step.write(0, call("hipify::match_any_sync", [members(step), matched], U32));
};

const redux: Translator = (step) => {
  const operation = step.require("add", "min", "max", "and", "or", "xor");
  const type = operation === "add" ? U32 : step.type();
  step.write(0, call(`hipify::reduce_${operation}_sync`, [members(step), step.read(1, type)], type));
};

const activemask: Translator = (step) => {
  step.frame.requireNarrowWarp();
  step.write(0, activeLanes);
};

export const warpInstructions: InstructionSet = { shfl, vote, match, redux, activemask };
