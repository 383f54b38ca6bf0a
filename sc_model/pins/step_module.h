// The pin-level face of the `step` and `e` cores: an sc_module with the pins of step_core.sv.
#pragma once

#include <memory>

#include "sc_model/common/register_file.h"
#include "sc_model/pins/core_pins.h"

namespace n2sim::step {

// The signals behind these pins are the datapath's registers.
struct Pins : CorePins {
  Out<Word> step_o{"step_o"};
  Out<Word> count_o{"count_o"};
  Out<bool> interrupted_o{"interrupted_o"};
  Out<Word> pc_o{"pc_o"};
  Out<Word> pc_temp_o{"pc_temp_o"};
  Out<Word> ir_o{"ir_o"};
  Out<Word> ra_o{"ra_o"};
  Out<Word> rb_o{"rb_o"};
  Out<Word> rz_o{"rz_o"};
  Out<Word> rm_o{"rm_o"};
  Out<Word> ry_o{"ry_o"};
};

template <Variant V>
class Module : public sc_core::sc_module, public Pins {
 public:
  explicit Module(const sc_core::sc_module_name& name);
  ~Module() override;

  // For simulation only.
  RegisterFile& registers();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

extern template class Module<Variant::full>;
extern template class Module<Variant::economy>;

}  // namespace n2sim::step
