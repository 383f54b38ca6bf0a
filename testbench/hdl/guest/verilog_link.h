// How n2sim and the library that it builds from a user's Verilog call each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>

namespace n2sim::guest {

struct PortEntry {
  const char* name;  // null after the last
  int direction;     // as hdl::Direction
  unsigned width;
};

struct Variable {
  const char* scope;
  const char* name;
  void* storage;
  unsigned width;
  std::size_t word_bytes;
  int words;  // 0 if it is no memory
  int first_index;
};

enum class Stop { finish, stop, fatal, no_memory };

// What the design asks of n2sim.
class Host {
 public:
  virtual void print(const char* text) = 0;
  // The step is abandoned after this, and after an open() that gives null.
  virtual void stopping(Stop why, const char* file, int line, const char* message) = 0;
  virtual std::FILE* open(const char* name, const char* mode) = 0;
  virtual void declare(const Variable& variable) = 0;

 protected:
  ~Host() = default;
};

struct Model;

// Each call that runs the design says whether it came to its end.
struct Steps {
  bool (*settle)(Model* model);
  bool (*rise)(Model* model);
  bool (*cycle)(Model* model);
};

struct Library {
  const char* top;
  const PortEntry* ports;
  std::size_t state_bytes;
  // A seed of 0 is for a state of zeros.
  bool (*create)(Model** model, Host* host, std::uint64_t* pins, std::size_t clock, int seed);
  Steps (*steps_for)(std::size_t clock);
  void (*destroy)(Model* model);
  // Abandons the call that is under way. For signal handlers.
  void (*escape)();
};

inline constexpr const char* kEntryName = "n2sim_library";
using Entry = const Library* (*)();

}  // namespace n2sim::guest
