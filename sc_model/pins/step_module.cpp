#include "sc_model/pins/step_module.h"

#include "sc_model/step/step_core.h"

namespace n2sim::step {
namespace {

using sc_core::sc_module_name;

// What joins the sub-modules: the core's own pins, and these signals. Each has one driver.
struct Nets {
  Datapath read() const {
    return {.step = static_cast<Step>(pins.step_o.read()),
            .count = static_cast<std::uint8_t>(pins.count_o.read()),
            .retired = retired,
            .interrupted = pins.interrupted_o,
            .cause = static_cast<Cause>(cause.read()),
            .pc = pins.pc_o,
            .pc_temp = pins.pc_temp_o,
            .ir_address = ir_address,
            .ir = pins.ir_o,
            .ra = pins.ra_o,
            .rb = pins.rb_o,
            .rz = pins.rz_o,
            .rm = pins.rm_o,
            .ry = pins.ry_o,
            .control_registers = pins.ControlRegisterPins::read()};
  }

  bool in(Step step) const { return pins.step_o.read() == static_cast<Word>(step); }
  Progress progress_of(Step step) const {
    return static_cast<Progress>(progress.at(static_cast<std::size_t>(step) - 1).read());
  }

  Pins& pins;
  Wire<bool> retired{"retired"};
  Wire<Word> cause{"cause"};
  Wire<Word> ir_address{"ir_address"};
  Wire<Word> next_pc{"next_pc"};
  sc_core::sc_vector<Wire<Word>> progress{"progress", 5};  // of each step, while it is current
};

// One step: settle() runs the stage logic on a copy of the registers while the step is current,
// and the clock edge hands that copy to latch(), which drives the registers that the stage owns.
class Stage : public sc_core::sc_module {
 public:
  template <class... Inputs>
  Stage(const sc_module_name& name, Nets& joined, Step step, Inputs&... inputs)
      : sc_module(name), nets(joined), pins(joined.pins), step_(step) {
    SC_METHOD(on_change);
    // The other registers change only together with one of these.
    sensitive << pins.step_o << pins.count_o << pins.pc_o;
    ((sensitive << inputs), ...);
    SC_METHOD(on_edge);
    sensitive << pins.clk_i.pos();
    dont_initialize();
  }

 protected:
  virtual Progress settle(Datapath& dp) = 0;
  virtual void latch(const Datapath& dp) = 0;
  virtual void drive_outputs() {}
  virtual void watch_edge() {}

  Nets& nets;
  Pins& pins;

 private:
  SC_HAS_PROCESS(Stage);

  void on_change() {
    drive_outputs();
    if (!nets.in(step_)) return;
    next_ = nets.read();
    nets.progress[static_cast<std::size_t>(step_) - 1] = static_cast<Word>(settle(next_));
  }

  void on_edge() {
    if (pins.rst_i) return latch(Datapath::after_reset(pins.straps()));
    if (nets.in(step_)) latch(next_);
    watch_edge();
  }

  Step step_;
  Datapath next_;
};

struct Sequencer : sc_core::sc_module {
  SC_HAS_PROCESS(Sequencer);
  Sequencer(const sc_module_name& name, Nets& joined) : sc_module(name), nets(joined) {
    SC_METHOD(on_edge);
    sensitive << nets.pins.clk_i.pos();
    dont_initialize();
  }

  void on_edge() {
    Datapath dp;
    if (!nets.pins.rst_i) {
      dp = nets.read();
      sequence(dp, nets.progress_of(dp.step));
    }
    nets.pins.step_o = static_cast<Word>(dp.step);
    nets.pins.count_o = dp.count;
    nets.retired = dp.retired;
  }

  Nets& nets;
};

struct Fetch : Stage {
  Fetch(const sc_module_name& name, Nets& joined)
      : Stage(name, joined, Step::T1, joined.pins.instr_waitrequest_i,
              joined.pins.instr_readdata_i) {}

  void drive_outputs() override { pins.InstructionMaster::drive(instruction_request(nets.read())); }
  Progress settle(Datapath& dp) override { return fetch(dp, pins.InstructionMaster::response()); }

  void latch(const Datapath& dp) override {
    pins.pc_o = dp.pc;
    pins.pc_temp_o = dp.pc_temp;
    pins.ir_o = dp.ir;
    nets.ir_address = dp.ir_address;
  }

  void watch_edge() override {
    if (!nets.in(Step::T3) || nets.progress_of(Step::T3) != Progress::done) return;
    Datapath dp = nets.read();
    change_pc(dp, nets.next_pc);
    latch(dp);
  }
};

struct Registers : sc_core::sc_module, RegisterFile {
  explicit Registers(const sc_module_name& name) : sc_module(name) {}
};

template <Variant V>
struct Decode : Stage {
  Decode(const sc_module_name& name, Nets& joined, const RegisterFile& file)
      : Stage(name, joined, Step::T2, joined.pins.irq_i), registers(file) {}

  Progress settle(Datapath& dp) override { return read_operands<V>(dp, registers, pins.irq_i); }

  void latch(const Datapath& dp) override {
    pins.ra_o = dp.ra;
    pins.rb_o = dp.rb;
    pins.interrupted_o = dp.interrupted;
  }

  const RegisterFile& registers;
};

template <Variant V>
struct Execute : Stage {
  Execute(const sc_module_name& name, Nets& joined)
      : Stage(name, joined, Step::T3, joined.pins.irq_i) {}

  Progress settle(Datapath& dp) override {
    const Progress progress =
        execute<V>(dp, decode(dp.ir), shadow_stack, pins.straps(), pins.irq_i);
    nets.next_pc = dp.pc;
    return progress;
  }

  void latch(const Datapath& dp) override {
    pins.rz_o = dp.rz;
    pins.rm_o = dp.rm;
    nets.cause = static_cast<Word>(dp.cause);
    pins.ControlRegisterPins::drive(dp.control_registers);
  }

  // A push writes only above the entries in use, so settling more than once does no harm.
  ShadowStack shadow_stack;
};

template <Variant V>
struct MemoryPort : Stage {
  MemoryPort(const sc_module_name& name, Nets& joined)
      : Stage(name, joined, Step::T4, joined.pins.data_waitrequest_i, joined.pins.data_readdata_i) {
  }

  void drive_outputs() override {
    pins.DataMaster::drive(data_request(nets.read(), decode(pins.ir_o)));
  }
  Progress settle(Datapath& dp) override {
    return access_memory<V>(dp, decode(dp.ir), pins.DataMaster::response());
  }
  void latch(const Datapath& dp) override { pins.ry_o = dp.ry; }
};

struct WriteBack : Stage {
  WriteBack(const sc_module_name& name, Nets& joined, RegisterFile& file)
      : Stage(name, joined, Step::T5, joined.retired), registers(file) {}

  void drive_outputs() override {
    pins.RetirementPort::drive(retirement(nets.read(), decode(pins.ir_o)));
  }
  Progress settle(Datapath& /*dp*/) override { return Progress::done; }
  void latch(const Datapath& dp) override {
    if (dp.step == Step::T5) write_back(dp, decode(dp.ir), registers);
  }

  RegisterFile& registers;
};

}  // namespace

template <Variant V>
struct Module<V>::Parts {
  Nets nets;
  Sequencer sequencer{"sequencer", nets};
  Fetch fetch{"fetch", nets};
  Registers register_file{"register_file"};
  Decode<V> decode{"decode", nets, register_file};
  Execute<V> execute{"execute", nets};
  MemoryPort<V> memory_port{"memory_port", nets};
  WriteBack write_back{"write_back", nets, register_file};

  explicit Parts(Pins& pins) : nets{pins} {}
};

template <Variant V>
Module<V>::Module(const sc_module_name& name)
    : sc_module(name), parts_(std::make_unique<Parts>(*this)) {}

template <Variant V>
Module<V>::~Module() = default;

template <Variant V>
RegisterFile& Module<V>::registers() {
  return parts_->register_file;
}

template class Module<Variant::full>;
template class Module<Variant::economy>;

}  // namespace n2sim::step
