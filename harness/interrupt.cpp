#include "harness/interrupt.hpp"

#include <atomic>

namespace atombench {
namespace {

std::atomic<bool> interrupt_flag;
static_assert(decltype(interrupt_flag)::is_always_lock_free);

}  // namespace

void set_interrupted(bool interrupted) { interrupt_flag = interrupted; }

bool is_interrupted() { return interrupt_flag.load(std::memory_order_relaxed); }

}  // namespace atombench
