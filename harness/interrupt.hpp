// A process-wide request to stop, which long loops poll.
#pragma once

#include <stdexcept>

namespace atombench {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted by a signal") {}
};

// Async-signal-safe.
void set_interrupted(bool interrupted);

// For pool threads, which must not throw. They may return early: the run loop discards the case.
bool is_interrupted();

inline void throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted();
}

}  // namespace atombench
