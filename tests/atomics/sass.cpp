// The SASS of each kernel contains the atomics of its variant: none merged, removed or replaced.
#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <utility>

#include "atomics/gpu/support.hpp"

namespace atombench::atomics {
namespace {

struct KernelCode {
  int architecture = 0;  // 90 for sm_90
  KernelVariant variant;
  std::map<std::string, unsigned> opcode_counts;

  [[nodiscard]] unsigned count_opcodes(const std::string& pattern) const {
    const std::regex expected(pattern);
    unsigned total = 0;
    for (const auto& [opcode, count] : opcode_counts) total += std::regex_match(opcode, expected) ? count : 0;
    return total;
  }
};

// In a mangled name, each enumerator template argument ends with "E<value>E".
KernelVariant parse_variant(const std::string& mangled_name) {
  static const std::regex argument(R"(E(\d+)E)");
  std::sregex_iterator match(mangled_name.begin(), mangled_name.end(), argument);
  const auto read_argument = [&]<class Enum>(Enum& value) {
    if (match == std::sregex_iterator()) return;  // specialized kernels have fewer arguments
    value = static_cast<Enum>(std::stoi(match->str(1)));
    ++match;
  };
  KernelVariant variant;
  read_argument(variant.op);
  read_argument(variant.type);
  if (mangled_name.contains("AtomicRefOperation")) {
    variant.api = AtomicApi::atomic_ref;
    read_argument(variant.scope);
    read_argument(variant.ordering);
  }
  read_argument(variant.space);
  read_argument(variant.result_use);
  read_argument(variant.addressing);
  if (variant.api == AtomicApi::intrinsic) variant.scope = get_default_scope(variant.space);
  return variant;
}

std::ifstream run_cuobjdump(const std::string& options, const std::filesystem::path& file) {
  if (!std::filesystem::exists(CUOBJDUMP)) SKIP("this toolkit has no cuobjdump");
  if (!std::filesystem::exists(file)) SKIP(file << " was not built");
  const std::string listing = (SASS_DIR / file.filename()).string() + ".sass";
  const std::string command =
      fmt::format(R"("{}" {} "{}" > "{}")", CUOBJDUMP, options, file.string(), listing);
  REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(bugprone-command-processor): paths of the build
  return std::ifstream(listing);
}

// From sm_75, because the disassembler of CUDA 13 supports nothing older.
std::set<int> list_architectures(const std::filesystem::path& file) {
  const std::regex cubin(R"(sm_(\d+)\.cubin)");
  std::set<int> architectures;
  std::ifstream lines = run_cuobjdump("-lelf", file);
  std::smatch match;
  for (std::string line; std::getline(lines, line);) {
    if (std::regex_search(line, match, cubin) && std::stoi(match[1]) >= 75)
      architectures.insert(std::stoi(match[1]));
  }
  return architectures;
}

std::vector<KernelCode> disassemble_kernels(const std::filesystem::path& file, int architecture) {
  std::vector<KernelCode> kernels;
  bool is_atomic_kernel = false;
  std::ifstream lines = run_cuobjdump(fmt::format("-sass -arch sm_{}", architecture), file);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string first;
    std::string second;
    std::string third;
    words >> first >> second >> third;
    if (first == "Function") {
      is_atomic_kernel = third.contains("atomic_kernel");
      if (is_atomic_kernel) kernels.push_back({architecture, parse_variant(third)});
    } else if (is_atomic_kernel && first.starts_with("/*") && first.ends_with("*/")) {
      ++kernels.back().opcode_counts[second.starts_with('@') ? third : second];
    }
  }
  // A variant that the architecture does not support is an empty kernel.
  std::erase_if(kernels, [](const KernelCode& code) {
    return 10 * code.architecture <
           get_min_architecture(code.variant.op, code.variant.type, code.variant.space);
  });
  return kernels;
}

std::string get_mnemonic(Op op) {
  static const std::map<Op, std::string> mnemonics{
      {Op::min, "MIN"},     {Op::max, "MAX"}, {Op::bit_and, "AND"},   {Op::bit_or, "OR"},
      {Op::bit_xor, "XOR"}, {Op::inc, "INC"}, {Op::exchange, "EXCH"}, {Op::cas, "CAS"}};
  return mnemonics.contains(op) ? mnemonics.at(op) : "ADD";
}

std::string get_width_suffix(Type type) {
  return get_type_bytes(type) > 4 ? fmt::format(R"(\.{})", 8 * get_type_bytes(type)) : "";
}

std::string get_type_suffix(Type type) {
  static const std::map<Type, std::string> floats{
      {Type::f32, "F32"},     {Type::f64, "F64"},       {Type::half2, "F16x2"},  {Type::bf16x2, "BF16x2"},
      {Type::half8, "F16x8"}, {Type::bf16x8, "BF16x8"}, {Type::float2, "F32x2"}, {Type::float4, "F32x4"}};
  if (get_type_traits(type).is_signed_integer) return fmt::format(R"(\.S{})", 8 * get_type_bytes(type));
  return floats.contains(type) ? fmt::format(R"(\.{}(\.FTZ)?\.RN)", floats.at(type)) : get_width_suffix(type);
}

std::string get_scope_suffix(Scope scope) {
  static const std::map<Scope, std::string> names{
      {Scope::block, "(SM|CTA)"}, {Scope::device, "GPU"}, {Scope::system, "SYS"}};
  return fmt::format(R"((\.STRONG\.{})?)", names.at(scope));
}

// A regular expression for the variant's atomic instruction.
std::string get_atomic_opcode(const KernelCode& code) {
  const KernelVariant& variant = code.variant;
  if (variant.op == Op::bulk_add) return R"(UBLKRED\.G\.S\.ADD)" + get_type_suffix(variant.type);
  if (variant.op == Op::async_add) return R"(REDAS\.ADD)" + get_type_suffix(variant.type);
  // cuda::atomic_ref uses generic addressing, even in shared memory.
  const bool is_shared = variant.space == Space::shared && variant.api == AtomicApi::intrinsic;
  const std::string prefix = is_shared ? R"(ATOMS\.)" : R"((REDG?|ATOMG?)\.E\.)";
  const std::string scope = get_scope_suffix(variant.scope);
  if (get_implementation(variant) == Implementation::cas_loop)
    return prefix + R"(CAS(T\.SPIN)?)" + get_width_suffix(variant.type) + scope;
  if (variant.op == Op::add_one && is_shared && code.architecture >= 80) return R"(ATOMS\.POPC\.INC\.32)";
  return prefix + get_mnemonic(variant.op) + get_type_suffix(variant.type) + scope;
}

void check_fences(const KernelCode& code, unsigned min_count) {
  const Ordering ordering = code.variant.ordering;
  if (ordering == Ordering::seq_cst) CHECK(code.count_opcodes(R"(MEMBAR\.SC\..*)") >= min_count);
  if (ordering == Ordering::acq_rel || ordering == Ordering::release)
    CHECK(code.count_opcodes(R"(MEMBAR\.ALL\..*)") >= min_count);
  if (ordering == Ordering::relaxed || ordering == Ordering::acquire)
    CHECK(code.count_opcodes("MEMBAR.*") < unrolled_rounds);
  // An acquire beyond the block invalidates the L1 cache.
  const bool acquires = ordering != Ordering::relaxed && ordering != Ordering::release;
  if (acquires && code.variant.scope != Scope::block)
    CHECK(code.count_opcodes(R"(CCTL\.IVALL)") >= min_count);
}

void check_kernel(const KernelCode& code) {
  const KernelVariant& variant = code.variant;
  const OperationTraits traits = get_operation_traits(variant.op);
  const Implementation implementation = get_implementation(variant);
  INFO(fmt::format("sm_{}: {} on {} in {} memory, result use {}, {} {}", code.architecture, variant.op,
                   variant.type, variant.space, static_cast<int>(variant.result_use), variant.scope,
                   variant.ordering));
  // Its mbarrier initialization has a vote, and its cluster barriers have fences.
  const bool is_async = traits.kernel == KernelKind::async;
  // Each address generator has an unrolled loop and a remainder loop.
  const unsigned generator_count =
      traits.has_constant_address || is_async || variant.addressing == Addressing::padded_random ? 1 : 2;
  const unsigned min_count = generator_count * (unrolled_rounds + 1);
  // A CAS loop may vote on whether to retry. Elsewhere, a warp-level instruction indicates merged atomics.
  if (implementation != Implementation::cas_loop) {
    CHECK((code.count_opcodes(is_async ? "(MATCH|U?REDUX|SHFL).*" : "(VOTE|MATCH|U?REDUX|SHFL).*") > 0) ==
          traits.has_constant_address);
  }
  if (implementation == Implementation::not_atomic) {
    CHECK(code.count_opcodes(R"((RED|ATOM)[GS]?\..*)") == 0);
    CHECK(code.count_opcodes(variant.space == Space::shared ? "LDS.*" : "LDG.*") >= min_count);
    CHECK(code.count_opcodes(variant.space == Space::shared ? "STS.*" : "STG.*") >= min_count);
    return;
  }
  CHECK(code.count_opcodes(get_atomic_opcode(code)) >= min_count);
  if (!is_async) check_fences(code, min_count);

  const bool is_reduction = traits.kernel == KernelKind::generic && variant.space == Space::global &&
                            variant.api == AtomicApi::intrinsic && variant.result_use == ResultUse::ignored &&
                            implementation == Implementation::native &&
                            traits.swap_winner == SwapWinner::none;
  // CUDA 12.6 emits ATOM for 64-bit min, max and bitwise operations, even if the result is unused.
  const bool may_use_atom =
      CUDART_VERSION < 12090 && is_scalar_integer(variant.type, 8) && variant.op != Op::add;
  if (is_reduction && !may_use_atom) CHECK(code.count_opcodes(R"(REDG?\..*)") >= min_count);
  if (variant.result_use != ResultUse::ignored) CHECK(code.count_opcodes(R"(REDG?\..*)") == 0);
}

TEST_CASE("representative kernels contain their atomics on four architectures") {
  const int architecture = GENERATE(75, 80, 90, 120);
  const std::vector<KernelCode> kernels =
      disassemble_kernels(fmt::format("{}/sm_{}.cubin", SASS_DIR, architecture), architecture);
  REQUIRE(kernels.size() >= 40);
  for (const KernelCode& code : kernels) check_kernel(code);
}

TEST_CASE("every kernel of this build contains its atomics") {
  const std::set<int> architectures = list_architectures(ATOMICS_LIBRARY);
  if (architectures.empty()) SKIP("this build has no machine code for sm_75 or later");
  for (const int architecture : architectures) {
    const std::vector<KernelCode> kernels = disassemble_kernels(ATOMICS_LIBRARY, architecture);
    REQUIRE(kernels.size() >= 100);
    for (const KernelCode& code : kernels) check_kernel(code);
  }
}

}  // namespace
}  // namespace atombench::atomics
