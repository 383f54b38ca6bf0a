# Writes FOLDER/all.cc. As one unit, a Verilated model compiles sooner and runs faster.
file(GLOB sources RELATIVE ${FOLDER} ${FOLDER}/*.cpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
file(WRITE ${FOLDER}/all.cc ${sources})

# The bench reads the pins through the root class.
file(APPEND ${FOLDER}/${CLASS}.h "#include \"${CLASS}___024root.h\"\n")
