#include "harness/gpu/device_lock.hpp"

#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace atombench {

namespace {

// Not under TMPDIR, which a batch system sets per task. Every user must be able to open the file, and in /tmp
// the kernel rejects O_CREAT on another user's file.
int open_lock_file(const std::string& uuid) {
  const std::string path = "/tmp/atombench-" + uuid + ".lock";
  constexpr int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  constexpr mode_t readable = 0444;
  int file = open(path.c_str(), flags | O_CREAT | O_EXCL, readable);
  if (file >= 0) {
    fchmod(file, readable);
  } else if (errno == EEXIST) {
    file = open(path.c_str(), flags);
  }
  if (file < 0) throw std::system_error(errno, std::generic_category(), "cannot open " + path);
  return file;
}

}  // namespace

DeviceLock::DeviceLock(const std::string& uuid) : descriptor_(open_lock_file(uuid)) {}

DeviceLock::~DeviceLock() { close(descriptor_); }

bool DeviceLock::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  throw std::system_error(errno, std::generic_category(), "cannot lock the GPU");
}

}  // namespace atombench
