// The program's terminal as a plain value, shared by the JTAG UART and semihosting. It never
// touches the host: whoever runs the bench moves text in and out between quanta.
#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace n2sim {

class Console {
 public:
  static constexpr std::size_t kTranscriptLimit = std::size_t{1} << 20;

  // The program's side.
  void print(std::string_view text);
  std::size_t available() const { return input_.size(); }
  char take();  // requires available()
  bool input_closed() const { return input_closed_; }
  // Asks the host for input, if none is waiting and more may come.
  void ask_for_input() { wants_input_ = input_.empty() && !input_closed_; }

  // The host's side.
  bool wants_input() const { return wants_input_; }
  void type(std::string_view text);  // answers the request, even with no text
  void close_input();
  std::size_t unshown_size() const { return unshown_.size(); }
  std::string take_unshown();
  const std::string& transcript() const { return transcript_; }
  bool transcript_cut() const { return transcript_cut_; }
  bool mid_line() const { return mid_line_; }

 private:
  std::deque<char> input_;
  bool input_closed_ = false;
  bool wants_input_ = false;
  std::string unshown_;
  std::string transcript_;
  bool transcript_cut_ = false;
  bool mid_line_ = false;
};

}  // namespace n2sim
