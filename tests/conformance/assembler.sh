#!/usr/bin/env bash
# Compares n2sim's assembler with GNU as and ld, byte for byte.
#
#   assembler.sh N2SIM [recorded|forms|random|gcc]...     (default: all four)
#
# NIOS2_GNU is the toolchain's folder, JOBS the number of parallel jobs, SEEDS the number of random
# programs, and TESTS a pattern that selects some of GCC's execute tests by name.
set -euo pipefail
export NIOS2_GNU=${NIOS2_GNU:-$HOME/.cache/nios2-gnu}
export PATH=$NIOS2_GNU/bin:$PATH LC_ALL=C
n2sim=$(realpath "${1:?usage: assembler.sh N2SIM [PART...]}")
shift
data=$(realpath "$(dirname "$0")/../assembler")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export n2sim data work

die() {
  echo "assembler.sh: $*" >&2
  exit 2
}

# gnu_image STEM SOURCE... makes STEM.gnu.bin.
gnu_image() {
  local stem=$1 source objects=()
  shift
  for source; do
    objects+=("$stem.${#objects[@]}.o")
    nios2-elf-as -W "$source" -o "${objects[-1]}" || return
  done
  nios2-elf-ld --no-warn-rwx-segments -T "$data/gnu_layout.ld" "${objects[@]}" -o "$stem.elf" &&
    nios2-elf-objcopy -O binary "$stem.elf" "$stem.gnu.bin"
}

# compare NAME SOURCE... prints one line: same, skipped or FAILED, the name, and the reason.
compare() {
  local name=$1 stem=$work/$1 output
  shift
  if ! output=$(gnu_image "$stem" "$@" 2>&1); then
    echo "skipped $name: GNU refuses it: $(grep -av -m1 -e 'messages:$' -e 'in function' <<<"$output" |
      sed 's/.*Error: //' | cut -c-120)"
  elif ! output=$("$n2sim" asm "$@" -o "$stem.bin" 2>&1); then
    echo "FAILED $name: $(grep -am1 'error' <<<"$output" | cut -c-200)"
  elif ! output=$(cd "$work" && cmp "$name.gnu.bin" "$name.bin" 2>&1); then
    echo "FAILED $name: $output"
  else
    echo "same $name"
  fi
}

# The unit tests' expected images must be what GNU makes today.
check_recorded() {
  local stem=$work/$1 verdict actual
  verdict=$(compare "$1" "$stem".*.s)
  [[ $verdict == same* ]] || { echo "FAILED ${verdict#* }" && return; }
  actual=$(od -An -v -tx4 -w4 "$stem.gnu.bin" | uniq -c |
    awk '{ printf " %s", $1 == 1 ? $2 : $2 "*" $1 }')
  actual="$(wc -c <"$stem.gnu.bin"):$actual"
  [[ $actual == "$(xargs <"$stem.expected")" ]] || verdict="FAILED $1: GNU gives $actual"
  echo "$verdict"
}

# Every register in every position, and the ends of every range.
check_forms() {
  awk -v mnemonic="$1" -f "$data/instruction_forms.awk" >"$work/$1.s"
  compare "$1" "$work/$1.s" | sed 's/^skipped/FAILED/'
}

check_random() {
  awk -v seed="$1" -v stem="$work/seed-$1" -f "$data/random_source.awk"
  compare "seed-$1" "$work/seed-$1".[ab].s
  rm -f "$work/seed-$1".*
}

# $1 is BUILD/NAME. A second file stands in for the C library, with a word for each symbol.
check_gcc() {
  local build=${1%/*} name=${1#*/} source=$NIOS2_GNU/cache/$1.s flags
  local stem=$work/$name-$build
  read -ra flags <<<"-${build/-/ -} -w -mhw-mul -mhw-div -mhw-mulx"
  if [[ ! -f $source ]]; then
    nios2-elf-gcc "${flags[@]}" -S "$NIOS2_GNU/torture/$name.c" -o "$source.$$.part" 2>/dev/null ||
      { echo "skipped $name-$build: it does not compile" && return; }
    mv "$source.$$.part" "$source"
  fi
  nios2-elf-as -W "$source" -o "$stem.o" 2>/dev/null && nios2-elf-nm -u "$stem.o" |
    awk '$1 == "U" { print ".section .sdata; .global " $2 "; " $2 ": .word 0" }' >"$stem.library.s"
  compare "$name-$build" "$source" "$stem.library.s"
  rm -f "$stem".*
}
export -f gnu_image compare check_recorded check_forms check_random check_gcc

# run TITLE FUNCTION calls FUNCTION with each line of the input, and sums up.
run() {
  local results same skipped total
  results=$(xargs -P "${JOBS:-$(nproc)}" -n 1 bash -c "$2"' "$@"' - | sort -V)
  total=$(wc -l <<<"$results")
  same=$(grep -c '^same ' <<<"$results" || true)
  skipped=$(grep -c '^skipped ' <<<"$results" || true)
  echo "$1: $same of $((total - skipped)) identical to GNU's ($skipped more that GNU cannot build)"
  sed '/^same /d; s/^/  /' <<<"$results"
  ((same > 0 && same + skipped == total))
}

part_recorded() {
  awk -v work="$work" '
    /^== / { name = $2; print name; file = 0 }
    /^(== |--$)/ { close(out); out = work "/" name "." file++ ".s"; next }
    /^=> / { print substr($0, 4) >(work "/" name ".expected"); next }
    name { print >out }' "$data/gnu_images.txt" | tac | run "recorded images" check_recorded
}

part_forms() { awk -f "$data/instruction_forms.awk" | run "instructions, in every form" check_forms; }

part_random() { seq "${SEEDS:-2000}" | run "random programs" check_random; }

part_gcc() {
  local build status=0
  [[ -d $NIOS2_GNU/torture ]] || die "no C toolchain in $NIOS2_GNU: run 'make toolchain'"
  for build in O0 O2 O2-g; do
    mkdir -p "$NIOS2_GNU/cache/$build"
    find "$NIOS2_GNU/torture" -maxdepth 1 -name "${TESTS:-*}.c" -printf "$build/%f\n" |
      sed 's/\.c$//' | run "GCC's execute tests at -${build/-/ -}" check_gcc || status=1
  done
  return "$status"
}

command -v nios2-elf-ld >/dev/null || die "no GNU tools in $NIOS2_GNU: run 'make toolchain'"
[[ -x $n2sim ]] || die "$n2sim is not an executable: run 'make'"
(($# > 0)) || set -- recorded forms random gcc
failed=0
for part; do
  case $part in
    recorded) part_recorded || failed=1 ;;
    forms) part_forms || failed=1 ;;
    random) part_random || failed=1 ;;
    gcc) part_gcc || failed=1 ;;
    *) die "unknown part '$part' (recorded, forms, random or gcc)" ;;
  esac
done
((failed == 0))
