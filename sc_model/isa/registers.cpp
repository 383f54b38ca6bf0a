#include "sc_model/isa/registers.h"

namespace n2sim {

std::string_view name(Reg reg) {
  static constexpr std::array<std::string_view, kRegisterCount> kNames{
      "zero", "at",  "r2",  "r3",  "r4",  "r5",  "r6",  "r7",  "r8",  "r9",  "r10",
      "r11",  "r12", "r13", "r14", "r15", "r16", "r17", "r18", "r19", "r20", "r21",
      "r22",  "r23", "et",  "bt",  "gp",  "sp",  "fp",  "ea",  "ba",  "ra"};
  return kNames.at(number(reg));
}

std::string_view name(ControlReg reg) {
  static constexpr std::array<std::string_view, kRegisterCount> kNames{
      "status",  "estatus", "bstatus", "ienable", "ipending", "cpuid",  "ctl6",    "exception",
      "pteaddr", "tlbacc",  "tlbmisc", "eccinj",  "badaddr",  "config", "mpubase", "mpuacc",
      "ctl16",   "ctl17",   "ctl18",   "ctl19",   "ctl20",    "ctl21",  "ctl22",   "ctl23",
      "ctl24",   "ctl25",   "ctl26",   "ctl27",   "ctl28",    "ctl29",  "ctl30",   "ctl31"};
  return kNames.at(static_cast<unsigned>(reg));
}

}  // namespace n2sim
