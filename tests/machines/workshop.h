// Builds programs for the other machines with the cross tools, and runs n2sim-calls on them.
#pragma once

#include <iostream>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test {

// How a machine spells the words that the tests' programs are written in.
struct Target {
  std::string name;
  std::string tools;
  std::string assembler_flags;
  std::string linker_flags;
  std::string clang_flags;
  std::vector<std::pair<std::string, std::string>> words;
};

inline const std::vector<Target>& targets() {
  const auto riscv = [](const std::string& bits, const std::string& abi, const std::string& word) {
    const std::string march = " -march=rv" + bits + "gc -mabi=" + abi;
    return Target{"riscv" + bits,
                  "riscv64-linux-gnu",
                  march + " -mno-relax",
                  "-m elf" + bits + "lriscv",
                  "--target=riscv" + bits + march + " -mno-relax",
                  {{"EXIT", "li a0,0; li a7,93; ecall"},
                   {"CALL", "call"},
                   {"JUMP", "tail"},
                   {"GOTO", "j"},
                   {"UNLESS", "beqz sp,"},
                   {"RET", "ret"},
                   {"ENTER", "addi sp,sp,-16; s" + word + " ra,8(sp); s" + word + " s1,0(sp)"},
                   {"LEAVE", "l" + word + " s1,0(sp); l" + word + " ra,8(sp); addi sp,sp,16"},
                   {"GROW", "addi sp,sp,-16"},
                   {"CLOBBER", "addi s1,s1,1"},
                   {"SMASH", "li t0,0x41; sb t0,9(sp)"},
                   {"TRESPASS", "li t0,0x41; sb t0,9(sp)"},
                   {"TRAP", "ebreak"},
                   {"LOAD_NULL", "lw a0,0(zero)"}}};
  };
  const auto mips = [](const std::string& name, const std::string& order) {
    return Target{name,
                  "mips-linux-gnu",
                  order,
                  order,
                  "--target=" + name + "-linux-gnu",
                  {{"EXIT", "li $4,0; li $2,4001; syscall"},
                   {"CALL", "jal"},
                   {"JUMP", "j"},
                   {"GOTO", "b"},
                   {"UNLESS", "beqz $sp,"},
                   {"RET", "jr $ra"},
                   {"ENTER", "addiu $sp,-16; sw $ra,8($sp); sw $s1,0($sp)"},
                   {"LEAVE", "lw $s1,0($sp); lw $ra,8($sp); addiu $sp,16"},
                   {"GROW", "addiu $sp,-16"},
                   {"CLOBBER", "addiu $s1,1"},
                   {"SMASH", "li $t0,0x44; sh $t0,8($sp)"},
                   {"TRESPASS", "li $t0,0x44; sh $t0,8($sp)"},
                   {"TRAP", "break"},
                   {"LOAD_NULL", "lw $a0,0($zero)"}}};
  };
  static const std::vector<Target> all{{"aarch64",
                                        "aarch64-linux-gnu",
                                        "",
                                        "",
                                        "--target=aarch64-linux-gnu",
                                        {{"EXIT", "mov x0,0; mov x8,93; svc 0"},
                                         {"CALL", "bl"},
                                         {"JUMP", "b"},
                                         {"GOTO", "b"},
                                         {"UNLESS", "cbnz xzr,"},
                                         {"RET", "ret"},
                                         {"ENTER", "stp x19,x30,[sp,-16]!"},
                                         {"LEAVE", "ldp x19,x30,[sp],16"},
                                         {"GROW", "sub sp,sp,16"},
                                         {"CLOBBER", "add x19,x19,1"},
                                         {"SMASH", "movi v0.16b,0x44; str q0,[sp]"},
                                         {"TRESPASS", "mov w0,0x41; strb w0,[sp,9]"},
                                         {"TRAP", "brk 0"},
                                         {"LOAD_NULL", "mov x0,0; ldr x0,[x0]"}}},
                                       {"x86-64",
                                        "x86_64-linux-gnu",
                                        "",
                                        "",
                                        "--target=x86_64-linux-gnu",
                                        {{"EXIT", "xor %edi,%edi; mov $60,%eax; syscall"},
                                         {"CALL", "call"},
                                         {"JUMP", "jmp"},
                                         {"GOTO", "jmp"},
                                         {"UNLESS", "test %rsp,%rsp; jz"},
                                         {"RET", "ret"},
                                         {"ENTER", "push %rbx"},
                                         {"LEAVE", "pop %rbx"},
                                         {"GROW", "sub $16,%rsp"},
                                         {"CLOBBER", "inc %bh"},
                                         {"SMASH", "movl $-1,6(%rsp)"},
                                         {"TRESPASS", "movb $0x41,17(%rsp)"},
                                         {"TRAP", "ud2"},
                                         {"LOAD_NULL", "mov 0,%eax"}}},
                                       riscv("64", "lp64d", "d"),
                                       riscv("32", "ilp32d", "w"),
                                       mips("mips", "-EB"),
                                       mips("mipsel", "-EL")};
  return all;
}

inline const Target& target(std::string_view name) {
  return *std::ranges::find(targets(), name, &Target::name);
}

inline std::string spelled(const Target& target, std::string source) {
  for (const auto& [word, meaning] : target.words) {
    for (std::size_t at = 0; (at = source.find(word, at)) != std::string::npos;) {
      source.replace(at, word.size(), meaning);
    }
  }
  return source + "\n";
}

struct Report {
  int status = 0;
  nlohmann::json json;
  std::string err;

  std::string kinds() const {
    std::string text;
    for (const auto& finding : json.at("findings")) {
      text += (text.empty() ? "" : " ") + finding.at("kind").get<std::string>();
    }
    return text;
  }
};

class Workshop : public Shell {
 public:
  // Says so if the test cannot run.
  bool lacks(const std::string& tools) const {
    const Outcome missing =
        run("for t in n2sim-calls " + tools + "; do command -v $t >/dev/null || echo $t; done");
    if (!missing.out.empty()) std::cout << "SKIPPED: this needs\n" << missing.out;
    return !missing.out.empty();
  }
  bool lacks_assemblers(const std::string& more_tools = "") const {
    return lacks(
        "aarch64-linux-gnu-as x86_64-linux-gnu-as riscv64-linux-gnu-as mips-linux-gnu-as " +
        more_tools);
  }

  void must(const std::string& script) const {
    const Outcome outcome = run(script);
    INFO(script << "\n" << outcome.err);
    REQUIRE(outcome.status == 0);
  }

  // Each of these makes a.elf.
  void build_example(const std::string& name) const {
    must("e='" N2SIM_SOURCE_DIR "/examples/machines'; \"$e/build\" \"$e/" + name + "\" a.elf");
  }
  void assemble(const Target& target, const std::string& source,
                const std::string& flags = "") const {
    write("a.s", ".global start; start: " + spelled(target, source));
    must(target.tools + "-as --gdwarf-4 a.s -o a.o " + target.assembler_flags);
    link(target, flags);
  }
  void link(const Target& target, const std::string& flags = "") const {
    must(target.tools + "-ld -e start a.o -o a.elf " + target.linker_flags + " " + flags);
  }

  Report report(const std::string& arguments = "a.elf") const {
    const Outcome outcome = run("n2sim-calls --json - " + arguments);
    INFO(outcome.err);
    return {outcome.status, nlohmann::json::parse(outcome.out), outcome.err};
  }
};

}  // namespace n2sim::test
