#include "assembler/formats/elf_note.h"

#include <elf.h>

#include <algorithm>
#include <array>

#include "assembler/formats/bytes.h"

namespace n2sim {
namespace {

struct NoteHeader {
  Elf32_Nhdr sizes{.n_namesz = sizeof "n2sim", .n_type = 0x4e320001};  // "N2", layout 1
  std::array<char, 8> name{"n2sim"};
};

// After the header come words: the start, the number of content spans, an address, size and
// content for each span, and then the anchors.
std::string note_holding(const std::vector<Word>& words) {
  NoteHeader header;
  header.sizes.n_descsz = words.size() * sizeof(Word);
  std::string note;
  append(note, header);
  append_all(note, words);
  return note;
}

// Whether the spans cover the sections exactly. A span may run on into an adjacent section.
bool covers(const std::vector<ContentSpan>& spans, const std::vector<Section>& sections) {
  const auto joined = [](const auto& parts) {
    std::vector<std::uint64_t> edges;
    for (const auto& part : parts) {
      if (edges.empty() || edges.back() != part.address) edges.insert(edges.end(), 2, part.address);
      edges.back() = end_of(part);
    }
    return edges;
  };
  return joined(spans) == joined(sections);
}

}  // namespace

std::string make_note(const Program& program) {
  std::vector<Word> words{static_cast<Word>(program.start),
                          static_cast<Word>(program.contents.size())};
  for (const ContentSpan& span : program.contents) {
    words.insert(words.end(), {span.address, span.size, static_cast<Word>(span.content)});
  }
  words.insert(words.end(), program.anchors.begin(), program.anchors.end());
  return note_holding(words);
}

bool apply_note(std::string_view note, Program& program) {
  if (note.size() < sizeof(NoteHeader) + 2 * sizeof(Word)) return false;
  std::vector<Word> words((note.size() - sizeof(NoteHeader)) / sizeof(Word));
  note.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(Word), sizeof(NoteHeader));
  const std::size_t first_anchor = 2 + std::size_t{3} * words[1];
  if (note != note_holding(words) || first_anchor > words.size() ||
      words[0] > static_cast<Word>(Program::Start::file_header)) {
    return false;
  }

  std::vector<ContentSpan> contents;
  for (std::size_t i = 2; i < first_anchor; i += 3) {
    if (words[i + 1] == 0 || words[i + 2] > static_cast<Word>(Content::padding)) return false;
    contents.push_back({words[i], words[i + 1], static_cast<Content>(words[i + 2])});
  }
  const std::span anchors = std::span(words).subspan(first_anchor);
  if (!covers(contents, program.sections) || !std::ranges::is_sorted(anchors)) return false;

  program.start = static_cast<Program::Start>(words[0]);
  program.contents = std::move(contents);
  program.anchors.assign(anchors.begin(), anchors.end());
  return true;
}

}  // namespace n2sim
