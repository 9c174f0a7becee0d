#include "cli/host_key.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace atombench {
namespace {

// Empty if the environment names no directory.
std::filesystem::path get_state_directory() {
  if (const char* const state = std::getenv("XDG_STATE_HOME"); state != nullptr && *state == '/')
    return state;
  const char* const home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".local/state" : "";
}

HashKey load_or_create_key() {
  HashKey random_key{};
  if (getentropy(random_key.data(), sizeof random_key) != 0)
    throw std::system_error(errno, std::generic_category(), "getentropy");
  if (get_state_directory().empty()) return random_key;

  const std::filesystem::path file = get_state_directory() / "atombench/host-key";
  std::error_code ignored_error;
  create_directories(file.parent_path(), ignored_error);
  if (const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
      descriptor >= 0) {
    if (write(descriptor, random_key.data(), sizeof random_key) != sizeof random_key)
      remove(file, ignored_error);
    close(descriptor);
  }
  HashKey stored_key{};
  const bool is_complete = std::ifstream(file, std::ios::binary)
                               .read(reinterpret_cast<char*>(stored_key.data()), sizeof stored_key)
                               .good();
  return is_complete ? stored_key : random_key;
}

}  // namespace

const HashKey& get_host_key() {
  static const HashKey key = load_or_create_key();
  return key;
}

}  // namespace atombench
