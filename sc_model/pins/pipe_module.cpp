#include "sc_model/pins/pipe_module.h"

#include "sc_model/pins/pipe_wires.h"

namespace n2sim::pipeline {
namespace {

using sc_core::sc_module_name;

// What joins the sub-modules: the core's own pins, and these signals. Each has one driver.
struct Nets {
  Stall stall() const { return static_cast<Stall>(pins.stall_o.read()); }
  ControlRegisters control_registers() const { return pins.ControlRegisterPins::read(); }

  Slot leaving_e() const {
    Slot slot = e;
    enter_m(slot);
    return slot;
  }
  Word a_value() const {
    return final_value(a, control_registers(), pins.data_readdata_i, pins.irq_i);
  }

  Pins& pins;
  Wire<Fetch> f{"f"};
  Wire<Slot> d{"d"};
  Wire<Slot> e{"e"};
  Wire<Slot> m{"m"};
  Wire<Slot> a{"a"};
  Wire<Word> a_cycles{"a_cycles"};
  Wire<Word> return_guess{"return_guess"};

  Wire<Redirect> redirect{"redirect"};
  Wire<Word> f_counter{"f_counter"};
};

// settle() is the combinational logic that pins or other stages depend on, and edge() is the
// stage's register with the logic that feeds it. A signal between those two would cost more than
// the logic does.
class Stage : public sc_core::sc_module {
 public:
  template <class... Inputs>
  Stage(const sc_module_name& name, Nets& joined, Inputs&... inputs)
      : sc_module(name), nets(joined), pins(joined.pins) {
    if constexpr (sizeof...(inputs) != 0) {
      SC_METHOD(settle);
      ((sensitive << inputs), ...);
    }
    SC_METHOD(edge);
    sensitive << pins.clk_i.pos();
    dont_initialize();
  }

 protected:
  virtual void settle() {}
  virtual void edge() {}

  template <class Incoming>
  void clock_slot(Wire<Slot>& wire, Gate gate, Incoming incoming, Out<bool>& valid, Out<Word>& pc,
                  Out<Word>& instruction) {
    Slot slot;
    if (!pins.rst_i && gate == Gate::keep) slot = wire;
    if (!pins.rst_i && gate == Gate::take) slot = incoming();
    wire = slot;
    valid = slot.valid;
    pc = slot.pc;
    instruction = slot.instruction;
  }

  Nets& nets;
  Pins& pins;

 private:
  SC_HAS_PROCESS(Stage);
};

struct Hazards : Stage {
  Hazards(const sc_module_name& name, Nets& n)
      : Stage(name, n, n.f, n.d, n.e, n.m, n.a, n.a_cycles, n.return_guess,
              n.pins.data_waitrequest_i) {}

  void settle() override {
    const Redirect redirect = redirect_of(nets.d, nets.e, nets.m, nets.a, nets.return_guess);
    nets.redirect = redirect;
    // Here, as a delta cycle later the address would first go astray.
    pins.InstructionMaster::drive(nets.f.read().request(redirect));
    pins.flush_o = static_cast<Word>(redirect.flush);
    const Stall own = own_stall_of(nets.d, nets.e, nets.m, nets.a, nets.a_cycles, redirect);
    pins.stall_o = static_cast<Word>(stall_of(own, nets.a, pins.data_waitrequest_i));
  }
};

// The counters change only at an edge at which M moves on, so M stands in for them as an input.
struct FetchStage : Stage {
  FetchStage(const sc_module_name& name, Nets& n)
      : Stage(name, n, n.f, n.m, n.pins.instr_readdatavalid_i, n.pins.instr_readdata_i) {}

  void settle() override {
    const StageProbe word = nets.f.read().word(pins.InstructionMaster::response());
    pins.f_valid_o = word.valid;
    pins.f_pc_o = word.pc;
    pins.f_instruction_o = word.instruction;
    nets.f_counter = predictor.look_up(word.pc);
  }

  void edge() override {
    if (pins.rst_i) {
      nets.f = Fetch{.request_pc = pins.boot_address_i, .pc = pins.boot_address_i};
      return;
    }
    Fetch f = nets.f;
    f.clock(nets.redirect, f.request(nets.redirect), pins.InstructionMaster::response(),
            nets.stall() != Stall::none);
    nets.f = f;
    if (!holds_a(nets.stall()) && !nets.redirect.read().kills_m()) predictor.train(nets.m);
  }

  Predictor predictor;
};

struct Registers : sc_core::sc_module, RegisterFile {
  explicit Registers(const sc_module_name& name) : sc_module(name) {}
};

struct DecodeStage : Stage {
  DecodeStage(const sc_module_name& name, Nets& n) : Stage(name, n) {}

  void edge() override {
    const auto incoming = [&] {
      Slot slot;
      enter_d(slot, {pins.f_valid_o, pins.f_pc_o, pins.f_instruction_o},
              static_cast<Counter>(nets.f_counter.read()), pins.return_predictor_i);
      return slot;
    };
    clock_slot(nets.d, gate_of_d(nets.stall(), nets.redirect), incoming, pins.d_valid_o,
               pins.d_pc_o, pins.d_instruction_o);
  }
};

struct ExecuteStage : Stage {
  ExecuteStage(const sc_module_name& name, Nets& n, const RegisterFile& file)
      : Stage(name, n), registers(file) {}

  void edge() override {
    // So it does not matter whether A has made its write at this edge yet.
    const auto older = [&](Reg reg) {
      return reg == nets.a.read().rd ? nets.a_value() : registers.read(reg);
    };
    const auto incoming = [&] {
      Slot slot = nets.d;
      enter_e(slot, older, nets.leaving_e(), nets.m, nets.return_guess);
      return slot;
    };
    clock_slot(nets.e, gate_of_e(nets.stall(), nets.redirect), incoming, pins.e_valid_o,
               pins.e_pc_o, pins.e_instruction_o);
    if (pins.rst_i) {
      return_predictor = {};
    } else if (pins.return_predictor_i && !holds_a(nets.stall()) &&
               !nets.redirect.read().kills_e()) {
      return_predictor.follow(nets.e);
    }
    nets.return_guess = return_predictor.guess();
  }

  const RegisterFile& registers;
  ReturnPredictor return_predictor;
};

struct MemoryStage : Stage {
  MemoryStage(const sc_module_name& name, Nets& n) : Stage(name, n) {}

  void edge() override {
    const auto incoming = [&] { return nets.leaving_e(); };
    clock_slot(nets.m, gate_of_m(nets.stall(), nets.redirect), incoming, pins.m_valid_o,
               pins.m_pc_o, pins.m_instruction_o);
  }
};

struct AlignStage : Stage {
  AlignStage(const sc_module_name& name, Nets& n, RegisterFile& file)
      : Stage(name, n, n.a), registers(file) {}

  void settle() override { pins.DataMaster::drive(data_request(nets.a)); }

  void edge() override {
    const bool held = holds_a(nets.stall()) && !pins.rst_i;
    Slot leaving = held || pins.rst_i ? Slot{} : nets.a.read();
    leaving.value = nets.a_value();
    ControlRegisters control_registers =
        pins.rst_i ? ControlRegisters::after_reset(pins.straps()) : nets.control_registers();
    commit(leaving, control_registers, shadow_stack, pins.straps());
    registers.write(leaving.rd, leaving.value);
    pins.ControlRegisterPins::drive(control_registers);
    pins.RetirementPort::drive(retirement(leaving));
    nets.a_cycles = held ? nets.a_cycles + 1 : 0;
    const auto incoming = [&] {
      Slot slot = nets.m;
      enter_a(slot, nets.control_registers(), pins.irq_i, pins.straps());
      return slot;
    };
    clock_slot(nets.a, gate_of_a(nets.stall(), nets.redirect), incoming, pins.a_valid_o,
               pins.a_pc_o, pins.a_instruction_o);
  }

  RegisterFile& registers;
  ShadowStack shadow_stack;
};

}  // namespace

struct Module::Parts {
  Nets nets;
  Hazards hazards{"hazards", nets};
  FetchStage fetch{"fetch", nets};
  Registers register_file{"register_file"};
  DecodeStage decode{"decode", nets};
  ExecuteStage execute{"execute", nets, register_file};
  MemoryStage memory{"memory", nets};
  AlignStage align{"align", nets, register_file};

  explicit Parts(Pins& pins) : nets{pins} {}
};

Module::Module(const sc_module_name& name)
    : sc_module(name), parts_(std::make_unique<Parts>(*this)) {}

Module::~Module() = default;

RegisterFile& Module::registers() { return parts_->register_file; }

void Module::power_up_predictor() { parts_->fetch.predictor = {}; }

}  // namespace n2sim::pipeline
