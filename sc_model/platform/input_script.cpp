#include "sc_model/platform/input_script.h"

#include <algorithm>

namespace n2sim {

InputScript::InputScript(std::vector<InputEvent> events) : events_(std::move(events)) {
  std::ranges::stable_sort(events_, {}, &InputEvent::cycle);
  for (std::size_t i = 0; i < events_.size(); ++i)
    last_index_[{events_[i].kind, events_[i].unit}] = i;
}

bool InputScript::still_holds(std::size_t played, InputEvent::Kind kind, unsigned unit) const {
  const auto last = last_index_.find({kind, unit});
  return last != last_index_.end() && last->second >= played;
}

}  // namespace n2sim
