#include "sc_model/platform/console.h"

#include <utility>

namespace n2sim {

void Console::print(std::string_view text) {
  unshown_ += text;
  if (!text.empty()) mid_line_ = text.back() != '\n';
  const std::size_t room = kTranscriptLimit - transcript_.size();
  transcript_ += text.substr(0, room);
  transcript_cut_ |= text.size() > room;
}

char Console::take() {
  const char next = input_.front();
  input_.pop_front();
  return next;
}

void Console::type(std::string_view text) {
  input_.insert(input_.end(), text.begin(), text.end());
  wants_input_ = false;
}

void Console::close_input() {
  input_closed_ = true;
  wants_input_ = false;
}

std::string Console::take_unshown() { return std::exchange(unshown_, {}); }

}  // namespace n2sim
