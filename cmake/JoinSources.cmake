# Writes FOLDER/all.cc. As one unit, a Verilated model compiles sooner and runs faster.
file(GLOB sources RELATIVE ${FOLDER} ${FOLDER}/*.cpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
file(WRITE ${FOLDER}/all.cc ${sources})

# The bench reads the pins through the root class.
file(APPEND ${FOLDER}/${CLASS}.h "#include \"${CLASS}___024root.h\"\n")

# Verilator's eval() looks for what has changed, and works out the inputs' logic on both edges. If
# the one event is the rising edge of clk_i, and nothing else reads that, a caller knows better:
# settle_inputs() and rising_edge() then do just what is due. RTL that was edited to have other
# events gets neither.
set(root ${CLASS}___024root)
file(GLOB fast_path ${FOLDER}/${root}__DepSet_*[0-9].cpp)
set(code "")
foreach(path ${fast_path} ${FOLDER}/${root}.h)
  file(READ ${path} text)
  string(APPEND code "${text}")
endforeach()
string(REGEX MATCHALL "vlSelf->clk_i" clock_uses "${code}")
list(LENGTH clock_uses clock_uses)
# Two find the edge, and one checks the width.
if(clock_uses EQUAL 3 AND code MATCHES "VlTriggerVec<1> __VicoTriggered"
   AND code MATCHES "VlTriggerVec<1> __VnbaTriggered"
   AND code MATCHES "= \\(\\(IData\\)\\(vlSelf->clk_i\\)[ \n]+& \\(~ ")
  foreach(pair "settle_inputs;ico" "rising_edge;nba")
    list(POP_FRONT pair function region)
    file(APPEND ${FOLDER}/${CLASS}.h "void ${function}(${root}* root);\n")
    file(APPEND ${FOLDER}/all.cc "void ${function}(${root}* root) {\n"
      "  root->__V${region}Triggered.at(0) = true;\n  ${root}___eval_${region}(root);\n}\n")
  endforeach()
endif()
