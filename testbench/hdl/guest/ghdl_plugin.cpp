// The VPI plug-in through which n2sim drives a design in GHDL. It is the same for every design.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <vpi_user.h>

#include "ghdl_channel.h"

namespace n2sim::guest {
namespace {

// Longer than any `after` that stands for a gate's delay, and short enough for 4e9 cycles.
constexpr PLI_UINT32 kHalfCycleFemtoseconds = 1'000'000'000;
constexpr unsigned kMaxWidth = 4096;

struct Net {
  vpiHandle handle;
  unsigned width;
};

Channel* channel;
Net nets[Channel::kMaxSamples];
unsigned net_count;
unsigned sample_count;
size_t described;

Spinner spinner;
std::uint32_t requests_seen;
std::uint64_t driven[Channel::kMaxPorts];
bool rise_is_due;
std::uint64_t idle_cycles_left;
std::uint64_t next_data;

char direction_of(vpiHandle net) {
  switch (vpi_get(vpiDirection, net)) {
    case vpiInput: return 'i';
    case vpiOutput: return 'o';
    case vpiInout: return 'b';
    default: return '-';
  }
}

void find_nets(vpiHandle scope, const char* outer) {
  char path[1024];
  snprintf(path, sizeof path, "%s%s%s", outer, *outer ? "." : "", vpi_get_str(vpiName, scope));
  vpiHandle all = vpi_iterate(vpiNet, scope);
  while (vpiHandle net = all ? vpi_scan(all) : nullptr) {
    const unsigned width = vpi_get(vpiSize, net);
    const unsigned pieces = (width + 63) / 64;
    if (width == 0 || width > kMaxWidth || sample_count + pieces > Channel::kMaxSamples) continue;
    if (described + 2 * sizeof path > sizeof channel->nets) return;
    const char direction = direction_of(net);
    described += sprintf(channel->nets + described, "%s\t%.200s\t%c\t%u\n", path,
                         vpi_get_str(vpiName, net), direction, width);
    nets[net_count++] = {net, width};
    sample_count += pieces;
  }
  all = vpi_iterate(vpiInternalScope, scope);
  while (vpiHandle inner = all ? vpi_scan(all) : nullptr) find_nets(inner, path);
}

void put(const Net& net, std::uint64_t value) {
  char bits[kMaxWidth + 1];
  for (unsigned i = 0; i < net.width; ++i)
    bits[net.width - 1 - i] = '0' + (i < 64 && (value >> i & 1));
  bits[net.width] = '\0';
  s_vpi_value text{vpiBinStrVal, {bits}};
  vpi_put_value(net.handle, &text, nullptr, vpiNoDelay);
}

const char* bits_of(const Net& net) {
  s_vpi_value text{vpiBinStrVal, {}};
  vpi_get_value(net.handle, &text);
  return text.value.str;
}

// Of the 64 bits or fewer that end before `end`.
std::uint64_t decode(const char* bits, unsigned end, std::uint64_t& unknown) {
  std::uint64_t value = 0;
  std::uint64_t unsure = 0;
  unsigned i = end > 64 ? end - 64 : 0;
  // Eight at a time while all are 0 or 1: the product gathers each byte's low bit at its top.
  for (std::uint64_t eight = 0; i + 8 <= end; i += 8) {
    constexpr std::uint64_t kLowBits = 0x0101010101010101;
    memcpy(&eight, bits + i, sizeof eight);
    if ((eight & ~kLowBits) != '0' * kLowBits) break;
    value = value << 8 | (eight & kLowBits) * 0x8040201008040201 >> 56;
  }
  for (; i < end; ++i) {
    const bool one = (bits[i] == '1') | (bits[i] == 'H');
    const bool zero = (bits[i] == '0') | (bits[i] == 'L');
    value = value << 1 | one;
    unsure = unsure << 1 | !(one | zero);
  }
  unknown = unsure;
  return value;
}

void read_outputs() {
  // Written in one go, since n2sim is spinning on the same cache line.
  decltype(channel->outputs) outputs;
  for (unsigned i = 0; i < channel->output_count; ++i) {
    const Net& net = nets[channel->output_nets[i]];
    outputs[i].value = decode(bits_of(net), net.width, outputs[i].unknown);
  }
  memcpy(channel->outputs, outputs, channel->output_count * sizeof outputs[0]);
}

void sample() {
  std::uint64_t* next = channel->samples;
  std::uint64_t unknown = 0;
  for (unsigned i = 0; i < net_count; ++i) {
    const char* bits = bits_of(nets[i]);
    for (int end = nets[i].width; end > 0; end -= 64) *next++ = decode(bits, end, unknown);
  }
}

void set_clock(bool high) {
  if (channel->clock_net < net_count) put(nets[channel->clock_net], high);
}

void drive(unsigned input, std::uint64_t value) {
  put(nets[channel->input_nets[input]], driven[input] = value);
}

void drive_inputs(bool all) {
  for (unsigned i = 0; i < channel->input_count; ++i) {
    if (all || driven[i] != channel->inputs[i]) drive(i, channel->inputs[i]);
  }
  set_clock(false);
}

bool is_idle() {
  for (unsigned i = 0; i < channel->strobe_count; ++i) {
    if (*bits_of(nets[channel->strobes[i].net]) != channel->strobes[i].idle_level) return false;
  }
  return true;
}

void begin_idle_cycle() {
  --idle_cycles_left;
  channel->idle_cycles.store(channel->idle_cycles + 1, std::memory_order_relaxed);
  if (driven[channel->data_input] != next_data) drive(channel->data_input, next_data);
  next_data = channel->later_data;
  set_clock(false);
  rise_is_due = true;
}

Order answer_and_wait() {
  channel->answer.ring();
  if (!spinner.heard(channel->request, requests_seen)) {
    while (!channel->request.sleep(requests_seen, 60'000)) continue;
  }
  ++requests_seen;
  return channel->order;
}

void follow_next_order() {
  read_outputs();
  Order order{};
  while ((order = answer_and_wait()) == Order::sample) sample();
  if (order == Order::quit) _exit(0);
  order == Order::rise ? set_clock(true) : drive_inputs(false);
  rise_is_due = order == Order::cycle || order == Order::coast;
  idle_cycles_left = order == Order::coast ? channel->most_idle_cycles : 0;
  next_data = channel->first_data;
}

PLI_INT32 on_half_cycle(p_cb_data);

void wait_half_cycle() {
  s_vpi_time delay{vpiSimTime, 0, kHalfCycleFemtoseconds, 0};
  s_cb_data callback{cbAfterDelay, on_half_cycle, nullptr, &delay};
  vpi_free_object(vpi_register_cb(&callback));
}

PLI_INT32 on_half_cycle(p_cb_data) {
  if (rise_is_due) {
    set_clock(true);
    rise_is_due = false;
  } else if (idle_cycles_left != 0 && is_idle()) {
    begin_idle_cycle();
  } else {
    follow_next_order();
  }
  wait_half_cycle();
  return 0;
}

// Returns only in a fork, which goes on to simulate.
void serve() {
  for (std::uint32_t starts = 0;; ++starts) {
    channel->answer.ring();
    while (!channel->start.sleep(starts, 60'000)) continue;
    const pid_t child = fork();
    if (child == 0) return;
    rusage usage{};
    if (child < 0 || wait4(child, &channel->end_status, 0, &usage) < 0) _exit(1);
    channel->peak_bytes = usage.ru_maxrss * std::uint64_t{1024};
    channel->ended = 1;
  }
}

PLI_INT32 on_start(p_cb_data) {
  find_nets(vpi_scan(vpi_iterate(vpiModule, nullptr)), "");
  fflush(nullptr);
  serve();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  channel->simulation = getpid();
  requests_seen = channel->request.count();
  drive_inputs(true);
  wait_half_cycle();
  return 0;
}

// GHDL has read the sources by now, and has yet to open the design's own files.
void on_load() {
  void* shared =
      mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_SHARED, Channel::kDescriptor, 0);
  if (shared == MAP_FAILED || chdir(getenv("N2SIM_DATA_FOLDER")) != 0) _exit(1);
  close(Channel::kDescriptor);
  setvbuf(stdout, nullptr, _IOLBF, 0);
  channel = static_cast<Channel*>(shared);
  s_cb_data callback{cbStartOfSimulation, on_start};
  vpi_register_cb(&callback);
}

}  // namespace
}  // namespace n2sim::guest

void (*vlog_startup_routines[])() = {n2sim::guest::on_load, nullptr};
