import { callArguments } from "./calls/call-arguments.js";
import { computeType } from "./calls/compute-type.js";
import { contextParameters } from "./calls/context-parameters.js";
import { memoryLocation } from "./calls/memory-location.js";
import { symbolArgument } from "./calls/symbol-argument.js";
import { devicePointer } from "./clashes/device-pointer.js";
import { indexVariable } from "./clashes/index-variable.js";
import { mergedOverloads } from "./clashes/merged-overloads.js";
import { ownOverload } from "./clashes/own-overload.js";
import { reservedFunction } from "./clashes/reserved-function.js";
import { takenName } from "./clashes/taken-name.js";
import { vectorInitialiser } from "./clashes/vector-initialiser.js";
import { vectorOperator } from "./clashes/vector-operator.js";
import { dialectRules } from "./dialect/index.js";
import { computeCapability } from "./hazards/compute-capability.js";
import { cudaInString } from "./hazards/cuda-in-string.js";
import { dynamicParallelism } from "./hazards/dynamic-parallelism.js";
import { gpuAwareMpi } from "./hazards/gpu-aware-mpi.js";
import { launchBounds } from "./hazards/launch-bounds.js";
import { launchSize } from "./hazards/launch-size.js";
import { ownHipLayer } from "./hazards/own-hip-layer.js";
import { unfusedArithmetic } from "./hazards/unfused-arithmetic.js";
import { guardedRuntime } from "./includes/guarded-runtime.js";
import { header } from "./includes/header.js";
import { hiprandInC } from "./includes/hiprand-in-c.js";
import { impliedInclude } from "./includes/implied-include.js";
import { renamedInclude } from "./includes/renamed-include.js";
import { runtimeInclude } from "./includes/runtime-include.js";
import { unsupportedHeader } from "./includes/unsupported-header.js";
import { intrinsicRules } from "./intrinsics/index.js";
import { legacyRules } from "./legacy/index.js";
import { absentStatus } from "./names/absent-status.js";
import { behaviourDiffers } from "./names/behaviour-differs.js";
import { caseLabel } from "./names/case-label.js";
import { fieldOrder } from "./names/field-order.js";
import { newerRocm } from "./names/newer-rocm.js";
import { pastedName } from "./names/pasted-name.js";
import { rename } from "./names/rename.js";
import { structField } from "./names/struct-field.js";
import { unsupportedName } from "./names/unsupported-name.js";
import { ptxRules } from "./ptx/index.js";
import type { Rule } from "./rule.js";
import { compilerMacro } from "./syntax/compiler-macro.js";
import { launch } from "./syntax/launch.js";
import { literalSuffix } from "./syntax/literal-suffix.js";
import { missingReturnValue } from "./syntax/missing-return-value.js";
import { register } from "./syntax/register.js";
import { stdOnDevice } from "./syntax/std-on-device.js";
import { templateKeyword } from "./syntax/template-keyword.js";
import { versionTest } from "./syntax/version-test.js";
import { versionValue } from "./syntax/version-value.js";
import { vendorRules } from "./vendor/index.js";
import { warpRules } from "./warp/index.js";

/** Their order does not matter: see `RuleOutput.own`. */
export const SOURCE_RULES: readonly Rule[] = [
  versionTest,
  versionValue,
  compilerMacro,
  launch,
  register,
  literalSuffix,
  stdOnDevice,
  templateKeyword,
  missingReturnValue,
  ...ptxRules,
  ...warpRules,
  ...intrinsicRules,
  ...legacyRules,
  ...dialectRules,
  ...vendorRules,
  launchSize,
  vectorOperator,
  vectorInitialiser,
  takenName,
  reservedFunction,
  indexVariable,
  ownOverload,
  mergedOverloads,
  devicePointer,
  dynamicParallelism,
  launchBounds,
  unfusedArithmetic,
  computeCapability,
  cudaInString,
  gpuAwareMpi,
  ownHipLayer,
  pastedName,
  caseLabel,
  absentStatus,
  structField,
  fieldOrder,
  behaviourDiffers,
  newerRocm,
  symbolArgument,
  computeType,
  memoryLocation,
  contextParameters,
  callArguments,
  runtimeInclude,
  guardedRuntime,
  hiprandInC,
  impliedInclude,
  header,
  renamedInclude,
  unsupportedHeader,
  unsupportedName,
  rename,
];
