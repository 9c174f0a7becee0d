// Mutual exclusion between the runs on one machine that use the same GPU.
#pragma once

#include <string>

namespace atombench {

// The kernel releases the lock when the process exits.
class DeviceLock {
 public:
  // Throws std::system_error if the lock file cannot be opened.
  explicit DeviceLock(const std::string& uuid);
  DeviceLock(const DeviceLock&) = delete;
  DeviceLock& operator=(const DeviceLock&) = delete;
  DeviceLock(DeviceLock&&) = delete;
  DeviceLock& operator=(DeviceLock&&) = delete;
  ~DeviceLock();

  [[nodiscard]] bool try_lock() const;

 private:
  int descriptor_;
};

}  // namespace atombench
