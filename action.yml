name: hipify-ts
description: Port CUDA to HIP, or check that a port is up to date, with findings as annotations
branding:
  icon: cpu
  color: red
inputs:
  path:
    description: The folder or file to port
    default: .
  output:
    description: The folder that holds the port. Without it, the port is in place
    default: ""
  check:
    description: With true, write nothing and fail if a file would change. With false, write the port
    default: "true"
  fail-on:
    description: Also fail on such a finding (error or warning)
    default: ""
  offload-arch:
    description: The GPUs that build files default to
    default: ""
  report:
    description: A report to write (.html, .sarif or .json)
    default: ""
runs:
  using: composite
  steps:
    - name: Install hipify-ts
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund
    - name: Run hipify-ts
      shell: bash
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_OFFLOAD_ARCH: ${{ inputs.offload-arch }}
        INPUT_REPORT: ${{ inputs.report }}
      run: |
        args=(--format github)
        if [[ -n $INPUT_OUTPUT ]]; then args+=("--output=$INPUT_OUTPUT"); else args+=(--in-place); fi
        if [[ $INPUT_CHECK == true ]]; then args+=(--check); fi
        if [[ -n $INPUT_FAIL_ON ]]; then args+=("--fail-on=$INPUT_FAIL_ON"); fi
        if [[ -n $INPUT_OFFLOAD_ARCH ]]; then args+=("--offload-arch=$INPUT_OFFLOAD_ARCH"); fi
        if [[ -n $INPUT_REPORT ]]; then args+=("--report=$INPUT_REPORT"); fi
        node "$GITHUB_ACTION_PATH/bin/hipify-ts.js" "${args[@]}" -- "$INPUT_PATH"
