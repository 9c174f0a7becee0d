#include "cli/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

// The regular expressions overflow the stack on a long argument.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

#include "report/report.hpp"

namespace atombench {
namespace {

OptionSpecs get_all_options(const Command& command) {
  OptionSpecs options = command.options;
  options.push_back({"format", "FORMAT", join_names<Format>(), "table"});
  options.push_back({"help", "", "Show this help"});
  return options;
}

cxxopts::Options make_parser(const Command& command) {
  cxxopts::Options parser(fmt::format("atombench {}", command.name), std::string(command.summary));
  parser.set_width(100);
  if (!command.operands.empty()) parser.custom_help(fmt::format("[OPTION...] {}", command.operands));
  for (const OptionSpec& option : get_all_options(command)) {
    if (option.placeholder.empty()) {
      parser.add_options()(option.name == "help" ? "h,help" : option.name, option.help);
      continue;
    }
    const auto value = cxxopts::value<std::string>();
    if (option.default_value) value->default_value(*option.default_value);
    parser.add_options()(option.name, option.help, value, option.placeholder);
  }
  return parser;
}

}  // namespace

Arguments parse_arguments(const Command& command, std::span<const char* const> argv) {
  const OptionSpecs options = get_all_options(command);
  const auto make_error = [&](std::string_view cause) {
    return UsageError(fmt::format("{}. The options are: --{}", cause,
                                  fmt::join(options | std::views::transform(&OptionSpec::name), ", --")));
  };
  Arguments arguments;
  try {
    const cxxopts::ParseResult parsed =
        make_parser(command).parse(static_cast<int>(argv.size()), argv.data());
    for (const cxxopts::KeyValue& item : parsed.arguments())
      arguments.given[item.key()].push_back(item.value());
    for (const OptionSpec& option : options) {
      // --flag=false is the same as omitting the flag.
      if (option.placeholder.empty() && !parsed[option.name].as<bool>()) arguments.given.erase(option.name);
      if (option.default_value) arguments.defaults[option.name] = *option.default_value;
    }
    arguments.operands = parsed.unmatched();
  } catch (const cxxopts::exceptions::parsing& error) {
    throw make_error(error.what());
  }
  if (command.operands.empty() && !arguments.operands.empty()) {
    throw make_error(fmt::format("expected an option, but got '{}'", arguments.operands.front()));
  }
  return arguments;
}

std::string format_help(const Command& command) {
  return fmt::format("{}\nExample:\n  {}\n", make_parser(command).help(), command.example);
}

}  // namespace atombench
