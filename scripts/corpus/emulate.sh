#!/usr/bin/env bash
# Builds ported programs with make, runs each on the emulator, and prints its verdict.
# usage: HIPIFY_EMULATOR=… emulate.sh PORT < LINES     Each line is `folder|command`, with an input small enough.
set -u
port=$1
while IFS='|' read -r folder command; do
  log=$port/$folder/emulated.log
  if ! (cd "$port/$folder" && ${ROCM_ENTER-} make HIP_ARCH=gfx942) >"$log" 2>&1 </dev/null; then
    echo "not-built $folder"
    continue
  fi
  (cd "$port/$folder" && ulimit -t "${CPU_SECONDS:-20}" && timeout 120 $HIPIFY_EMULATOR sh -c "exec $command") >"$log" 2>&1 </dev/null
  status=$?
  if ((status == 124 || status == 137 || status == 152)); then verdict=too-slow
  elif grep -qiE '\bfail(ed|ure)?\b' "$log" || ((status != 0)); then verdict=fails
  elif grep -qiE '\b(pass(ed)?|ok|success(ful)?)\b' "$log"; then verdict=passes
  else verdict=no-verdict
  fi
  echo "$verdict $folder"
done
