#include "cli/console.hpp"

#include <fmt/format.h>

#include <iostream>
#include <stdexcept>

#include "report/formats/text_layout.hpp"

#include <unistd.h>

namespace atombench {
namespace {

bool is_terminal() { return isatty(2) != 0; }

}  // namespace

void write_output(std::string_view data) {
  std::cout << data << std::flush;
  if (!std::cout) throw std::runtime_error("cannot write to standard output");
}

void log_message(std::string_view message) {
  end_progress();
  std::cerr << "atombench: " + make_printable(message) + '\n';
}

void show_progress(std::size_t index, std::size_t count, std::string_view description) {
  const std::string line = fmt::format("[{}/{}] {}", index + 1, count, description);
  end_progress();
  std::cerr << (is_terminal() ? line.substr(0, 79) : line + '\n');
}

void end_progress() {
  if (is_terminal()) std::cerr << "\r\x1b[K";
}

}  // namespace atombench
