# shellcheck shell=bash
# The questions put to ABC. Its exit status is 0 whatever it finds, so only the exact words of an
# answer count, and anything else is a failure.

readonly base_cycles=4 induction_frames=3 search_cycles=24

fail() {
  echo "FAILED: $* (see $PWD)" >&2
  exit 1
}

run_tool() { # log, command...
  local log=$1 status=0
  shift
  timeout --foreground "${FORMAL_SECONDS:-900}" "$@" >"$log" 2>&1 || status=$?
  ((status != 124)) || fail "$1 ran out of time"
  ((status == 0)) || fail "$1 ended with status $status: $(tail -n 3 "$log")"
}

abc() { run_tool "$1" yosys-abc -c "$2"; }

# Whether every assertion holds for ever: in the first cycles, and in any cycle that follows two in
# which they all held.
is_proved() {
  abc base.log "read fails.aig; strash; bmc3 -F $base_cycles"
  if grep -q 'was asserted in frame' base.log; then return 1; fi
  grep -q "^No output asserted in $base_cycles frames" base.log || fail "no answer in base.log"

  abc induction.log "read fails.aig; strash; orpos; ind -F $induction_frames"
  if grep -q '^Networks are UNDECIDED' induction.log; then return 1; fi
  grep -q '^Networks are equivalent' induction.log || fail "no answer in induction.log"
}

# Searches from reset for a run that breaks the named assertion, or any. Prints which and when.
counterexample() {
  local name=${1:-} cone='' output frame
  if [[ $name ]]; then
    output=$(awk -v name="$name.fails" '$1 == "output" && $4 == name { print $2 }' fails.map)
    [[ $output ]] || fail "there is no assertion $name that could fail"
    cone="cone -s -O $output; scleanup;"
  fi
  abc search.log "read fails.aig; strash; $cone bmc3 -F $search_cycles"
  read -r output frame < <(sed -nE \
    's/^Output +([0-9]+) .*was asserted in frame +([0-9]+).*/\1 \2/p' search.log) || return 1
  [[ $name ]] || name=$(awk -v n="$output" '$1 == "output" && $2 == n { print $4; exit }' fails.map)
  echo "${name%.fails} breaks within $frame cycles"
}

# ABC keeps no names of signals, so Yosys finds the run again to draw it.
draw_counterexample() { # assertion, cycles
  local last=$(($2 + 1))
  run_tool draw.log yosys -q -p "read_rtlil circuit.il; opt_clean;
    sat -seq $last -set-at $last $1.fails 1 -show-public -dump_vcd counterexample.vcd"
}

# Prints each cover and each assertion's condition, with the cycle by which a run from reset gets
# there, or with "never".
reach() {
  # Without -x, ABC crashes.
  abc reach.log "read reached.aig; strash; bmc3 -a -x -F $search_cycles"
  awk 'FILENAME == "reach.log" && /^Output .*was asserted in frame/ { frame[$2] = $7 }
       FILENAME == "reached.map" && $1 == "output" && $2 in frame { cycle[$4] = frame[$2] }
       FILENAME == "reached.names" {
         sub(/^[^\/]*\//, ""); when = $0 in cycle ? cycle[$0] : "never"
         sub(/\.reached$/, ""); print $0, when
       }' reach.log reached.map reached.names
}
