#!/usr/bin/env bash
# Runs each program that nvidia.ts built, as the original and as the port, and compares their verdicts.
cd "$(dirname "$0")" || exit

verdict() {
  local status
  # shellcheck disable=SC2046 # the file holds several words
  timeout 90 "./$1" $(cat arguments) >"$1.log" 2>&1
  status=$?
  echo "exit $status, $(grep -ciE 'pass|success' "$1.log") passed, $(grep -ciE 'fail|mismatch' "$1.log") failed"
}

compare() {
  cd "$1" && [[ -x original && -x port ]] || return 0
  local original port
  original=$(verdict original) port=$(verdict port)
  if [[ $original == "$port" ]]; then echo "same	$1	$original"; else echo "DIFFERENT	$1	$original	$port"; fi
}

export -f verdict compare
printf '%s\0' */ | xargs -0 -n 1 -P "${JOBS:-8}" bash -c 'compare "$1"' _ | sort
