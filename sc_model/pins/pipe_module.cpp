#include "sc_model/pins/pipe_module.h"

#include "sc_model/pins/pipe_wires.h"

namespace n2sim::pipeline {
namespace {

using sc_core::sc_module_name;

// What joins the sub-modules: the core's own pins, and these signals. Each has one driver.
struct Nets {
  Stall stall() const { return static_cast<Stall>(pins.stall_o.read()); }
  ControlRegisters control_registers() const { return pins.ControlRegisterPins::read(); }

  Pins& pins;
  Wire<Fetch> f{"f"};
  Wire<Slot> d{"d"};
  Wire<Slot> e{"e"};
  Wire<Slot> m{"m"};
  Wire<Slot> a{"a"};
  Wire<Word> a_cycles{"a_cycles"};
  Wire<Word> return_guess{"return_guess"};

  Wire<Redirect> redirect{"redirect"};
  Wire<Slot> leaving_f{"leaving_f"};
  Wire<Slot> leaving_d{"leaving_d"};
  Wire<Slot> leaving_e{"leaving_e"};
  Wire<Slot> leaving_m{"leaving_m"};
  Wire<Word> a_value{"a_value"};
};

// settle() is a stage's combinational logic, and edge() its registers.
class Stage : public sc_core::sc_module {
 public:
  template <class... Inputs>
  Stage(const sc_module_name& name, Nets& joined, Inputs&... inputs)
      : sc_module(name), nets(joined), pins(joined.pins) {
    SC_METHOD(settle);
    ((sensitive << inputs), ...);
    SC_METHOD(edge);
    sensitive << pins.clk_i.pos();
    dont_initialize();
  }

 protected:
  virtual void settle() = 0;
  virtual void edge() {}

  void clock_slot(Wire<Slot>& wire, Gate gate, const Slot& incoming, Out<bool>& valid,
                  Out<Word>& pc, Out<Word>& instruction) {
    Slot slot;
    if (!pins.rst_i && gate == Gate::keep) slot = wire;
    if (!pins.rst_i && gate == Gate::take) slot = incoming;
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
      : Stage(name, n, n.d, n.e, n.m, n.a, n.a_cycles, n.return_guess, n.pins.data_waitrequest_i) {}

  void settle() override {
    const Redirect redirect = redirect_of(nets.d, nets.e, nets.m, nets.a, nets.return_guess);
    nets.redirect = redirect;
    pins.flush_o = static_cast<Word>(redirect.flush);
    const Stall own = own_stall_of(nets.d, nets.e, nets.m, nets.a, nets.a_cycles, redirect);
    pins.stall_o = static_cast<Word>(stall_of(own, nets.a, pins.data_waitrequest_i));
  }
};

// The counters change only at an edge at which M moves on, so M stands in for them as an input.
struct FetchStage : Stage {
  FetchStage(const sc_module_name& name, Nets& n)
      : Stage(name, n, n.f, n.m, n.redirect, n.pins.instr_readdatavalid_i,
              n.pins.instr_readdata_i) {}

  void settle() override {
    const StageProbe word = nets.f.read().word(pins.InstructionMaster::response());
    pins.InstructionMaster::drive(nets.f.read().request(nets.redirect));
    pins.f_valid_o = word.valid;
    pins.f_pc_o = word.pc;
    pins.f_instruction_o = word.instruction;
    Slot slot;
    enter_d(slot, word, predictor.look_up(word.pc), pins.return_predictor_i);
    nets.leaving_f = slot;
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
  DecodeStage(const sc_module_name& name, Nets& n, const RegisterFile& file)
      : Stage(name, n, n.d, n.leaving_e, n.m, n.a, n.a_value, n.return_guess), registers(file) {}

  void settle() override {
    const auto older = [&](Reg reg) {
      return reg == nets.a.read().rd ? nets.a_value.read() : registers.read(reg);
    };
    Slot slot = nets.d;
    enter_e(slot, older, nets.leaving_e, nets.m, nets.return_guess);
    nets.leaving_d = slot;
  }
  void edge() override {
    clock_slot(nets.d, gate_of_d(nets.stall(), nets.redirect), nets.leaving_f, pins.d_valid_o,
               pins.d_pc_o, pins.d_instruction_o);
  }

  const RegisterFile& registers;
};

struct ExecuteStage : Stage {
  ExecuteStage(const sc_module_name& name, Nets& n) : Stage(name, n, n.e) {}

  void settle() override {
    Slot slot = nets.e;
    enter_m(slot);
    nets.leaving_e = slot;
  }
  void edge() override {
    clock_slot(nets.e, gate_of_e(nets.stall(), nets.redirect), nets.leaving_d, pins.e_valid_o,
               pins.e_pc_o, pins.e_instruction_o);
    if (pins.rst_i) {
      return_predictor = {};
    } else if (pins.return_predictor_i && !holds_a(nets.stall()) &&
               !nets.redirect.read().kills_e()) {
      return_predictor.follow(nets.e);
    }
    nets.return_guess = return_predictor.guess();
  }

  ReturnPredictor return_predictor;
};

struct MemoryStage : Stage {
  MemoryStage(const sc_module_name& name, Nets& n)
      : Stage(name, n, n.m, n.pins.irq_i, n.pins.status_o, n.pins.ienable_o, n.pins.shadow_top_o,
              n.pins.shadow_depth_o) {}

  void settle() override {
    Slot slot = nets.m;
    enter_a(slot, nets.control_registers(), pins.irq_i, pins.straps());
    nets.leaving_m = slot;
  }
  void edge() override {
    clock_slot(nets.m, gate_of_m(nets.stall(), nets.redirect), nets.leaving_e, pins.m_valid_o,
               pins.m_pc_o, pins.m_instruction_o);
  }
};

struct AlignStage : Stage {
  AlignStage(const sc_module_name& name, Nets& n, RegisterFile& file)
      : Stage(name, n, n.a, n.pins.data_readdata_i, n.pins.irq_i), registers(file) {}

  void settle() override {
    pins.DataMaster::drive(data_request(nets.a));
    nets.a_value = final_value(nets.a, nets.control_registers(), pins.data_readdata_i, pins.irq_i);
  }

  void edge() override {
    const bool held = holds_a(nets.stall()) && !pins.rst_i;
    Slot leaving = held || pins.rst_i ? Slot{} : nets.a.read();
    leaving.value = nets.a_value;
    ControlRegisters control_registers =
        pins.rst_i ? ControlRegisters::after_reset(pins.straps()) : nets.control_registers();
    commit(leaving, control_registers, shadow_stack, pins.straps());
    registers.write(leaving.rd, leaving.value);
    pins.ControlRegisterPins::drive(control_registers);
    pins.RetirementPort::drive(retirement(leaving));
    nets.a_cycles = held ? nets.a_cycles + 1 : 0;
    clock_slot(nets.a, gate_of_a(nets.stall(), nets.redirect), nets.leaving_m, pins.a_valid_o,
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
  DecodeStage decode{"decode", nets, register_file};
  ExecuteStage execute{"execute", nets};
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
