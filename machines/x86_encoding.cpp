#include "machines/x86_encoding.h"

#include <algorithm>

namespace n2sim::machines {
namespace {

// What follows each opcode, sixteen to a row.
//   .  nothing      m  ModRM             b  a byte   w  two   e  three   d  four   a  eight
//   z  two or four bytes, by operand size          v  two, four or eight
//   B  ModRM and a byte                            Z  ModRM and z
//   t  as B for test, and else as m                T  as Z for test, and else as m
//   p  it is a prefix
constexpr std::string_view kOperands =
    "mmmmbz..mmmmbz.."
    "mmmmbz..mmmmbz.."
    "mmmmbzp.mmmmbzp."
    "mmmmbzp.mmmmbzp."
    "pppppppppppppppp"
    "................"
    "...mppppzZbB...."
    "bbbbbbbbbbbbbbbb"
    "BZ.Bmmmmmmmmmmmm"
    "................"
    "aaaa....bz......"
    "bbbbbbbbvvvvvvvv"
    "BBw...BZe.w..b.."
    "mmmm....mmmmmmmm"
    "bbbbbbbbdd.b...."
    "p.pp..tT......mm"
    // After 0f.
    "mmmm.........m.B"
    "mmmmmmmmmmmmmmmm"
    "mmmm....mmmmmmmm"
    "................"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "BBBBmmm.mm..mmmm"
    "dddddddddddddddd"
    "mmmmmmmmmmmmmmmm"
    "...mBm.....mBmmm"
    "mmmmmmmmmmBmmmmm"
    "mmBmBBBm........"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm";
static_assert(kOperands.size() == X86Encoding::kOther);

constexpr unsigned kMostPrefixes = 14;

// Says what follows the opcode.
char take_opcode(Bytes code, X86Encoding& parts) {
  const unsigned first = code[parts.size++];
  unsigned map = 0;  // 1 for 0f, 2 for 0f 38 and 3 for 0f 3a
  if (first == 0xc4 || first == 0xc5) {
    map = first == 0xc5 ? 1 : bits(code[parts.size], 1, 0);
    parts.size += first == 0xc5 ? 1 : 2;
  } else if (first == 0x0f) {
    map = code[parts.size] == 0x38 ? 2 : code[parts.size] == 0x3a ? 3 : 1;
    parts.size += map == 1 ? 0 : 1;
  }
  const unsigned last = map == 0 ? first : X86Encoding::kEscaped + code[parts.size++];
  parts.opcode = map == 0 || (map == 1 && first == 0x0f) ? last : X86Encoding::kOther;
  // The few with VEX that are not for vectors are at the ends of the last two maps.
  parts.is_avx = map != 0 && first != 0x0f && (map == 1 || last % 0x100 < 0xf0);
  return map == 2 ? 'm' : map == 3 ? 'B' : kOperands[last];
}

void take_modrm(Bytes code, X86Encoding& parts) {
  const unsigned modrm = code[parts.size++];
  const unsigned mode = bits(modrm, 7, 6);
  unsigned rm = bits(modrm, 2, 0);
  parts.in_memory = mode != 3;
  if (parts.in_memory && rm == 4) rm = bits(code[parts.size++], 2, 0);
  const bool has_no_base = mode == 0 && rm == 5;
  parts.size += mode == 1 ? 1 : mode == 2 || has_no_base ? 4 : 0;
  parts.reg = bits(modrm, 5, 3) + 8 * bits(parts.rex, 2, 2);
  parts.rm = has_no_base ? kUnwatched : rm + 8 * bits(parts.rex, 0, 0);
}

unsigned immediate_bytes(char operands, const X86Encoding& parts) {
  const bool wide = bits(parts.rex, 3, 3) != 0;
  const unsigned by_operand_size = parts.narrow && !wide ? 2 : 4;
  const bool is_test = parts.reg % 8 < 2;
  switch (operands) {
    case 'b':
    case 'B': return 1;
    case 'w': return 2;
    case 'e': return 3;
    case 'd': return 4;
    case 'a': return 8;
    case 'z':
    case 'Z': return by_operand_size;
    case 'v': return wide ? 8 : by_operand_size;
    case 't': return is_test ? 1 : 0;
    case 'T': return is_test ? by_operand_size : 0;
    default: return 0;
  }
}

}  // namespace

X86Encoding split_x86(Bytes code) {
  X86Encoding parts;
  for (; parts.size < kMostPrefixes && kOperands[code[parts.size]] == 'p'; ++parts.size) {
    const unsigned prefix = code[parts.size];
    parts.rex = prefix >> 4 == 4 ? prefix : 0;
    parts.narrow |= prefix == 0x66;
    parts.repeat |= prefix == 0xf2 || prefix == 0xf3;
  }
  const char operands = take_opcode(code, parts);
  if (std::ranges::count(std::array{'m', 'B', 'Z', 't', 'T'}, operands) != 0) {
    take_modrm(code, parts);
  } else {
    parts.rm = parts.opcode % 8 + 8 * bits(parts.rex, 0, 0);
  }
  if (const unsigned bytes = immediate_bytes(operands, parts); bytes != 0) {
    parts.immediate = sign_extended(number_in(code.subspan(parts.size, bytes)), 8 * bytes);
    parts.size += bytes;
  }
  return parts;
}

}  // namespace n2sim::machines
