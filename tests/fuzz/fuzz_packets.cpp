// Any bytes give only requests that the debugger can act on without a further check.
#include <cstdlib>

#include "app/gdb/packet.h"
#include "app/gdb/request.h"

namespace {

using namespace n2sim::gdb;

bool fits(std::uint64_t address, std::uint64_t size) { return address + size <= 1ULL << 32; }

bool is_sound(const ReadRegisters& r) { return r.first + r.count <= kGdbRegisterCount; }
bool is_sound(const WriteRegisters& r) { return r.first + r.values.size() <= kGdbRegisterCount; }
bool is_sound(const ReadMemory& r) { return r.size <= kMaxPayload / 2; }
bool is_sound(const WriteMemory& r) { return fits(r.address, r.bytes.size()); }
bool is_sound(const SetPoint& r) {
  return r.point.size != 0 && fits(r.point.address, r.point.size);
}
bool is_sound(const ReadFile& r) { return r.size < kMaxPayload / 2; }
bool is_sound(const auto& /*request*/) { return true; }

void require(bool condition) {
  if (!condition) std::abort();
}

void check(std::string_view payload) {
  require(std::visit([](const auto& kind) { return is_sound(kind); }, parse_request(payload)));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  check(bytes);  // with no checksum in the way
  require(from_hex(to_hex(bytes)) == bytes);

  FrameReader reader;
  for (const char byte : bytes) {
    if (const auto frame = reader.take(byte)) check(frame->payload);
  }
  // Whatever came before, a good packet gets through.
  std::optional<Frame> last;
  for (const char byte : framed(escaped(bytes))) last = reader.take(byte);
  require(last && (last->kind == Frame::Kind::too_long || unescaped(last->payload) == bytes));
  return 0;
}
