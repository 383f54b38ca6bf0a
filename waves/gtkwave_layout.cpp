#include "waves/gtkwave_layout.h"

#include <fmt/ostream.h>

#include <algorithm>
#include <cmath>

namespace n2sim {
namespace {

// GTKWave's trace flags.
constexpr std::string_view kHex = "@22";
constexpr std::string_view kDecimal = "@24";
constexpr std::string_view kPlain = "@28";

enum Colour { normal = 0, red = 1, orange = 2, yellow = 3, blue = 5 };

struct Lane {
  std::string_view signal;
  std::string_view format = kPlain;
  Colour colour = normal;
};

void write_group(std::ostream& out, std::string_view title, std::string_view scope, bool open,
                 std::initializer_list<Lane> lanes) {
  fmt::print(out, "@{}\n-{}\n", open ? "800200" : "c00200", title);
  for (const Lane& lane : lanes) {
    fmt::print(out, "{}\n[color] {}\n{}.{}\n", lane.format, static_cast<int>(lane.colour), scope,
               lane.signal);
  }
  fmt::print(out, "@{}\n-{}\n", open ? "1000200" : "1401200", title);
}

void write_core(std::ostream& out, std::string_view scope, bool pipelined) {
  if (pipelined) {
    write_group(out, scope, scope, true,
                {{"instr_address[31:0]", kHex},
                 {"F"},
                 {"D"},
                 {"E"},
                 {"M"},
                 {"A"},
                 {"stall_cause", kPlain, blue},
                 {"flush_cause", kPlain, blue},
                 {"link_write", kPlain, orange},
                 {"r31_ra[31:0]", kHex, orange},
                 {"r27_sp[31:0]", kHex}});
  } else {
    // From the top down, the way that a return address goes: PC, PC_Temp, RY, r31, RA.
    write_group(out, scope, scope, true,
                {{"instruction", kPlain, yellow},
                 {"step_name"},
                 {"transfer", kPlain, yellow},
                 {"PC[31:0]", kHex, orange},
                 {"PC_Temp[31:0]", kHex, orange},
                 {"RY[31:0]", kHex, orange},
                 {"link_write", kPlain, orange},
                 {"r31_ra[31:0]", kHex, orange},
                 {"RA[31:0]", kHex, orange},
                 {"r27_sp[31:0]", kHex}});
    write_group(out, fmt::format("{} operands", scope), scope, false,
                {{"IR[31:0]", kHex}, {"RB[31:0]", kHex}, {"RZ[31:0]", kHex}, {"RM[31:0]", kHex}});
  }
  write_group(out, fmt::format("{} data bus", scope), scope, false,
              {{"data_read"},
               {"data_write"},
               {"data_address[31:0]", kHex},
               {"data_byteenable[3:0]"},
               {"data_writedata[31:0]", kHex}});
}

void write_view(std::ostream& out, const WaveOutline& outline) {
  // So few that each has room for eight hexadecimal digits.
  constexpr Cycle kShownCycles = 17;
  constexpr double kWavePixels = 1330;
  constexpr Cycle kLead = 5;  // from a call's fetch to its write of r31

  Cycle start = outline.first;
  Cycle cycles = kShownCycles;
  std::optional<Cycle> marker;
  if (outline.mismatch) {
    marker = outline.mismatch;
    start = *marker - std::min(*marker, kShownCycles - 3);
  } else if (outline.call) {
    marker = outline.call->first;
    start = *marker - std::min(*marker, kLead);
    cycles = std::clamp(outline.call->second + 1 - start, kShownCycles, 4 * kShownCycles);
  }
  start = std::max(start, outline.first);

  // GTKWave shows 200 pixels for each 2^-zoom units of time.
  const double zoom =
      -std::log2(static_cast<double>(cycles * kNanosecondsPerCycle) * 200 / kWavePixels);
  fmt::print(out, "[timestart] {}\n[size] 1640 860\n[pos] 0 0\n", start * kNanosecondsPerCycle);
  fmt::print(out, "*{:.6f} {}", zoom,
             marker ? std::to_string(*marker * kNanosecondsPerCycle) : "-1");
  for (char letter = 'A'; letter <= 'Z'; ++letter) out << " -1";
  out << "\n[sst_width] 1\n[signals_width] 220\n[sst_expanded] 0\n";
}

}  // namespace

void write_gtkwave_layout(std::ostream& out, const std::filesystem::path& layout_path,
                          const std::filesystem::path& wave_path, const WaveOutline& outline) {
  // Given both paths, GTKWave finds the waveform even after the two files have moved together.
  fmt::print(out, "[*] n2sim\n[dumpfile] \"{}\"\n[savefile] \"{}\"\n",
             std::filesystem::absolute(wave_path).lexically_normal().string(),
             std::filesystem::absolute(layout_path).lexically_normal().string());
  write_view(out, outline);

  fmt::print(out, "{}\nbench.clk\n{}\nbench.cycle[63:0]\n", kPlain, kDecimal);
  if (outline.has_model && outline.has_rtl) {
    fmt::print(out, "{}\n[color] {}\nbench.mismatch\n", kPlain, static_cast<int>(red));
  }
  if (outline.has_model) write_core(out, "model", outline.pipelined);
  if (outline.has_rtl) write_core(out, "rtl", outline.pipelined);
  write_group(out, "inputs", "bench", false,
              {{"instr_waitrequest"},
               {"instr_readdata[31:0]", kHex},
               {"data_waitrequest"},
               {"data_readdata[31:0]", kHex},
               {"irq[31:0]", kHex}});
}

}  // namespace n2sim
