# shellcheck shell=bash disable=SC2034
# For scripts that read the RTL. describe_core NAME sets top, economy, sources and yosys_read.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cores=(step e f)

describe_core() {
  local folder=step file
  top=step_core economy=
  [[ $1 == e ]] && economy=yes
  [[ $1 == f ]] && top=pipe_core folder=pipeline
  sources=(rtl/common/n2_pkg.sv)
  for file in rtl/common/*.sv "rtl/$folder"/*.sv; do
    [[ $file == "${sources[0]}" ]] || sources+=("$file")
  done
  yosys_read="read_verilog -sv ${sources[*]}${economy:+; chparam -set Economy 1 $top}"
}
