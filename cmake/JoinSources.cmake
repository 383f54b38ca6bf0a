# Writes FOLDER/all.cc. As one unit, a Verilated model compiles sooner and runs faster.
file(GLOB sources RELATIVE ${FOLDER} ${FOLDER}/*.cpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
file(WRITE ${FOLDER}/all.cc ${sources})
