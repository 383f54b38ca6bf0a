#include "assembler/source/sources.h"

#include <algorithm>
#include <utility>

#include "assembler/encoding.h"
#include "assembler/source/text.h"

namespace n2sim::assembly {
namespace {

void normalize(SourceFile& source) {
  std::string& text = source.text;
  text = decoded(std::move(text));
  if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
}

}  // namespace

std::uint32_t Sources::add(SourceFile source, bool built_in) {
  normalize(source);
  File file{.source = std::move(source), .built_in = built_in, .line_starts = {0}};
  const std::string_view text = file.source.text;
  file.scrubbed = text;
  if (const std::size_t at = scrub(file.scrubbed, dialect_); at != std::string_view::npos) {
    file.unclosed_comment = at;
  }
  for (std::size_t at = text.find('\n'); at != std::string_view::npos;
       at = text.find('\n', at + 1)) {
    file.line_starts.push_back(at + 1);
  }
  files_.push_back(std::move(file));
  return files_.size() - 1;
}

std::uint32_t Sources::add_call(Place place) {
  calls_.push_back(place);
  return calls_.size();
}

Place Sources::outermost(Place place) const {
  while (place.call != 0) place = caller_of(place);
  return place;
}

unsigned Sources::line_of(Place place, unsigned guess) const {
  const std::vector<std::uint32_t>& starts = files_[place.file].line_starts;
  for (unsigned line = guess; line < guess + 3 && line < starts.size(); ++line) {
    if (starts[line - 1] <= place.offset && place.offset < starts[line]) return line;
  }
  return std::ranges::upper_bound(starts, place.offset) - starts.begin();
}

std::string_view Sources::line_text(std::uint32_t file, unsigned line) const {
  const std::vector<std::uint32_t>& starts = files_[file].line_starts;
  std::string_view text = files_[file].source.text;
  if (line < starts.size()) text = text.substr(0, starts[line] - 1);
  text.remove_prefix(starts[line - 1]);
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::vector<SourceFile> Sources::release() {
  std::vector<SourceFile> sources;
  sources.reserve(files_.size());
  for (File& file : files_) sources.push_back(std::move(file.source));
  return sources;
}

}  // namespace n2sim::assembly
