#include "waves/page/archive.h"

#include <zlib.h>

#include <new>
#include <vector>

namespace n2sim::page {
namespace {

// Seven bits a byte, the lowest first; the top bit says that more follow.
void append_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

void append_sized(std::string& out, std::string_view bytes) {
  append_varint(out, bytes.size());
  out += bytes;
}

std::vector<Bytef> deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::vector<Bytef> packed(size);
  const auto* source = reinterpret_cast<const Bytef*>(bytes.data());
  if (compress(packed.data(), &size, source, bytes.size()) != Z_OK) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

std::string base64(const std::vector<Bytef>& bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    unsigned group = 0;
    for (std::size_t j = 0; j < count; ++j) group |= unsigned{bytes[i + j]} << (16 - 8 * j);
    for (std::size_t j = 0; j < 4; ++j) {
      text += j <= count ? kDigits[(group >> (18 - 6 * j)) % 64] : '=';
    }
  }
  return text;
}

}  // namespace

void Column::add(Number value) {
  const Number step = value - last_;
  append_varint(bytes_, step < 0 ? -2 * step - 1 : 2 * step);
  last_ = value;
  ++size_;
}

Number Archive::text(std::string_view text) {
  if (text.empty()) return kNone;
  if (const auto found = text_numbers_.find(text); found != text_numbers_.end()) {
    return found->second;
  }
  const auto number = static_cast<Number>(texts_.size());
  text_numbers_.emplace(texts_.emplace_back(text), number);
  return number;
}

void Archive::add_row(std::string_view table, Fields fields) {
  std::string name(table);
  name += '.';
  for (const auto& [field, value] : fields) {
    name.resize(table.size() + 1);
    name += field;
    column(name).add(value);
  }
}

std::string Archive::to_base64() const {
  std::string bytes;
  append_varint(bytes, texts_.size());
  for (const std::string& text : texts_) append_sized(bytes, text);
  append_varint(bytes, columns_.size());
  for (const auto& [name, column] : columns_) {
    append_sized(bytes, name);
    append_varint(bytes, column.size());
    append_sized(bytes, column.bytes());
  }
  return base64(deflated(bytes));
}

}  // namespace n2sim::page
