// A lab and its class in a folder, graded from a shell.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test::grading {

using Catch::Contains;
using Json = nlohmann::json;

inline const std::string kHead = "version = 1\ntitle = 'Lab'\nfiles = ['work.s']\n";
inline const std::string kCase = "[[case]]\nname = 'one'\n";
inline const std::string kFactCase =
    "call = 'f'\nregisters = { r4 = 5 }\nexpect.registers = { r2 = 120 }\n";
inline const std::string kPush = "subi sp,sp,8; stw ra,4(sp); stw r4,0(sp)\n";
inline const std::string kPop = "ldw r4,0(sp); ldw ra,4(sp); addi sp,sp,8\n";
inline const std::string kFact = "f: movi r2,1; ble r4,r2,1f\n" + kPush + "subi r4,r4,1; call f\n" +
                                 kPop + "mul r2,r2,r4\n1: ret\n";
inline const std::string kFactLoop =
    "mov r5,r4; movi r2,1\n2: mul r2,r2,r5; subi r5,r5,1; bgt r5,r0,2b\n";

struct Attempt {
  std::string source;
  std::string feedback;  // a part of it; empty for full marks
};

class Course : public Shell {
 public:
  // Each attempt must earn all, or else fail with its feedback.
  void judge(const std::string& lab, const std::vector<Attempt>& attempts) const {
    write("lab.toml", lab.starts_with("version") ? lab : kHead + kCase + lab);
    std::string command = "n2sim grade lab.toml --json -";
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      command += " " + write("class/" + std::to_string(i) + ".dat", attempts[i].source).string();
    }
    const Outcome outcome = run(command);
    REQUIRE(outcome.err.empty());
    const Json report = Json::parse(outcome.out);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const Json& marks = report["submissions"].at(i);
      INFO(attempts[i].source << '\n' << marks.dump(1));
      CHECK((marks["points"] == report["out_of"]) == attempts[i].feedback.empty());
      std::string feedback;
      for (const Json& test : marks["cases"]) feedback += test["feedback"].get<std::string>();
      CHECK_THAT(feedback, Contains(attempts[i].feedback));
    }
  }

  std::string grade(const std::string& arguments, int status) const {
    const Outcome outcome = run("n2sim grade " + arguments);
    INFO(arguments << '\n' << outcome.out << outcome.err);
    CHECK(outcome.status == status);
    return outcome.out + outcome.err;
  }
};

}  // namespace n2sim::test::grading
