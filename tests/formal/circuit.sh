# shellcheck shell=bash
# Turns a core and its proof into two and-inverter graphs for ABC.

# The Yosys commands that connect the wires marked `peek` or `peek_words` in the given files.
connections() {
  local path words name i
  sed -nE 's/^\(\* peek = "(.*)" \*\) .* (\w+);$/connect -nounset -set \2 u_core.\1/p' "$@"
  sed -nE 's/^\(\* peek_words = "(.*)" \*\) logic \[([0-9]+)\*.* (\w+);$/\1 \2 \3/p' "$@" |
    while read -r path words name; do
      for ((i = 0; i < words; i++)); do
        echo "connect -nounset -set ${name}[$((32 * i + 31)):$((32 * i))] u_core.${path}[$i]"
      done
    done
}

# build_circuit CORE, in a folder that has copies of the RTL in rtl/ and of this folder in proof/.
# fails.aig has an output for each assertion; reached.aig has one for each cover and for the
# condition of each assertion. The .names files list them, and the .map files number them.
build_circuit() {
  local core=$1 family=step top=step_proof peeks=(proof/surroundings.svh) parameters=
  local sources=(proof/{instruction_memory,instruction_rules,watched_register,properties}.sv)
  case $core in
    e) parameters="-chparam Economy 1" ;;
    f)
      family=pipeline top=pipe_proof
      peeks+=(proof/pipe_internals.svh)
      sources+=(proof/pipe_operand_lemmas.sv)
      ;;
  esac
  local file design=(rtl/common/n2_pkg.sv)
  for file in rtl/{common,"$family"}/*.sv; do
    [[ $file == "${design[0]}" ]] || design+=("$file")
  done

  cat >circuit.ys <<END
read_verilog -defer -formal -sv -DN2_ASSERTIONS ${design[*]} ${sources[*]} proof/$top.sv
hierarchy -check -top $top $parameters
proc
flatten
memory_collect
# Any value may come out of these in any cycle, which includes the right one.
cutpoint t:\$mul c:*.below_q c:*.counters_q
memory_map
cd $top
$(connections "${peeks[@]}")
cd
techmap -map proof/checks_to_wires.v t:\$assert t:\$cover
select -assert-none t:\$assume
check -assert
write_rtlil circuit.il
opt_clean -purge
opt_expr -keepdc
opt_merge -keepdc
opt_clean -purge
rename -hide w:*_TECHMAP_REPLACE_*
tee -q -o fails.names select -list w:*.fails
tee -q -o reached.names select -list w:*.reached
techmap
setundef -anyseq
aigmap
expose w:*.fails
write_aiger -zinit -map fails.map fails.aig
delete -output w:*.fails
expose w:*.reached
write_aiger -zinit -map reached.map reached.aig
END
  run_tool yosys.log yosys -q -e '.*' circuit.ys
}
