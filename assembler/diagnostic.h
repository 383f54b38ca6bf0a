// Messages about a user's input, and the exception that carries them to whoever prints.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace n2sim {

enum class Severity { error, warning, note };

struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;     // empty if the message is about no file
  unsigned line = 0;    // from 1; 0 if it is about the whole file
  unsigned column = 0;  // from 1; 0 if it is about the whole line
  std::string message;
  std::string source_line;  // as in the file, so possibly not UTF-8
};

// "file:line:column: error: message", then the source line with a caret under the column.
std::string render(const Diagnostic& diagnostic);

// Input that cannot be used. what() is all the diagnostics, rendered.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  InputError(std::string file, std::string message);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace n2sim
