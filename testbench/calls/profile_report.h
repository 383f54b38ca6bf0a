// A finished profile, for people and for programs. `unit` is what its time counts: "cycles".
#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

#include "testbench/calls/profile.h"

namespace n2sim::calls {

std::string profile_text(const Profile& profile, const Machine& machine, std::string_view unit);

// An object with the keys "subroutines", "tree" and "tree_cut".
nlohmann::ordered_json profile_json(const Profile& profile, const Machine& machine,
                                    std::string_view unit);

// The Trace Event format, which Perfetto opens. One unit of time is shown as a microsecond.
void write_timeline(std::ostream& out, const Profile& profile, const Machine& machine,
                    std::string_view unit);

// A handler seldom has a label of its own.
std::string name_of(const Profile::Subroutine& subroutine, const Machine& machine);

}  // namespace n2sim::calls
