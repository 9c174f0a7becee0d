#include "atomics/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>

#include "atomics/encoding.hpp"
#include "harness/case.hpp"

namespace atombench::atomics {
namespace {

// These sizes keep every count within 256, up to which bf16 is exact.
constexpr unsigned verification_block_threads = 2 * warp_threads;
constexpr unsigned verification_rounds = unrolled_rounds + 3;  // runs both loops; odd, so xor does not cancel
constexpr unsigned contended_counter_count = 23;               // fewer than the threads of a warp
constexpr unsigned contended_random_counter_count = 61;
constexpr unsigned sparse_random_counter_count = 2048;

// The host definition of each operation: the counter's new value.
std::uint64_t apply_operation(Op op, std::uint64_t counter, std::uint64_t operand) {
  switch (op) {
    case Op::add:
    case Op::cas_add:
    case Op::non_atomic_add:
    case Op::merged_add:
    case Op::add_one:
    case Op::bulk_add:
    case Op::async_add: return counter + operand;
    case Op::min: return std::min(counter, operand);
    case Op::max:
    case Op::cas_max: return std::max(counter, operand);
    case Op::bit_and: return counter & operand;
    case Op::bit_or: return counter | operand;
    case Op::bit_xor: return counter ^ operand;
    case Op::inc: return counter >= operand ? 0 : counter + 1;
    case Op::exchange: return operand;
    case Op::cas: return counter == 0 ? operand : counter;
  }
  std::unreachable();
}

std::vector<std::uint64_t> make_operands(const KernelVariant& variant, unsigned thread_count) {
  const Encoding encoding(variant.type);
  const std::uint64_t max_value = encoding.get_max_value();
  const auto make_per_thread = [&](auto get_operand) {
    std::vector<std::uint64_t> operands(thread_count);
    for (unsigned thread = 0; thread < thread_count; ++thread) operands[thread] = get_operand(thread);
    return operands;
  };
  const auto get_bit = [&](unsigned thread) {
    return std::uint64_t{1} << (thread % std::bit_width(max_value));
  };
  switch (get_operation_traits(variant.op).operands) {
    case OperandPattern::one: return {1};
    case OperandPattern::constant: return {has_16_bit_lanes(variant.type) ? 1U : 3U};
    case OperandPattern::wrap_limit: return {6};  // below verification_rounds, so that counters wrap
    case OperandPattern::one_bit_set: return make_per_thread(get_bit);
    case OperandPattern::one_bit_clear:
      return make_per_thread([&](unsigned thread) { return max_value & ~get_bit(thread); });
    case OperandPattern::random:
      // Strictly between the two initial values, which are equally far from the ends of the range.
      return make_per_thread([&, low = encoding.get_fill_value(InitialValue::low)](unsigned thread) {
        return low + 1 + (get_random_bits(Seed::checks, thread) % (max_value - (2 * low) - 1));
      });
  }
  std::unreachable();
}

unsigned sum_words(const Encoding& encoding, std::uint64_t value) {
  std::vector<unsigned> words((encoding.get_byte_count() + 3) / 4);
  encoding.encode(value, std::as_writable_bytes(std::span(words)).data());
  return std::reduce(words.begin(), words.end());
}

// A swap's final value identifies the winning operand, which this moves to its position in the order.
void reorder_swap_winner(SwapWinner position, std::vector<std::uint64_t>& operands,
                         std::uint64_t final_value) {
  const auto winner = std::ranges::find(operands, final_value);
  if (position == SwapWinner::none || winner == operands.end()) return;
  std::swap(*winner, position == SwapWinner::first ? operands.front() : operands.back());
}

}  // namespace

std::vector<LaunchSpec> make_verification_specs(const KernelVariant& variant, Layout layout,
                                                std::optional<unsigned> row_width) {
  const OperationTraits traits = get_operation_traits(variant.op);
  const bool is_atomic = traits.implementation != Implementation::not_atomic;
  LaunchSpec spec{.geometry = {.space = variant.space,
                               .block_count = cluster_blocks,
                               .block_threads = verification_block_threads},
                  .rounds = verification_rounds,
                  .initial_value = traits.initial_value};
  spec.geometry.row_width = row_width.value_or(traits.default_row_width);
  if (traits.kernel == KernelKind::bulk)
    spec.geometry.block_count = std::exchange(spec.geometry.block_threads, 1);
  spec.operands = make_operands(variant, spec.geometry.get_thread_count());
  const bool is_padded = variant.addressing == Addressing::padded_random;
  const unsigned stride = (is_padded ? 2 : 1) * spec.geometry.row_width * get_type_bytes(variant.type);

  std::vector<LaunchSpec> specs;
  const auto add_spec = [&](Layout generator, unsigned counter_count, unsigned step = 0) {
    spec.geometry.addresses = {
        .layout = generator, .counter_count = counter_count, .stride = stride, .step = step};
    if (is_atomic || spec.geometry.is_uncontended()) specs.push_back(spec);
  };
  if (traits.has_constant_address) {
    add_spec(Layout::packed, 1);
  } else if ((layout == Layout::random && traits.kernel != KernelKind::async) || is_padded) {
    if (!is_atomic) spec.geometry.block_count = spec.geometry.block_threads = 1;
    add_spec(Layout::random, sparse_random_counter_count);
    add_spec(Layout::random, contended_random_counter_count);
  } else {
    const unsigned thread_count = spec.geometry.get_threads_per_table();
    // One counter per operation exposes any lost operation; one per thread determines the returned values.
    add_spec(Layout::packed, thread_count * verification_rounds, thread_count);
    add_spec(Layout::packed, thread_count);
    add_spec(Layout::packed, contended_counter_count);
  }
  return specs;
}

std::vector<std::vector<unsigned>> list_threads_by_counter(const LaunchSpec& spec) {
  const LaunchGeometry& geometry = spec.geometry;
  const AddressLayout& addresses = geometry.addresses;
  std::vector<std::vector<unsigned>> threads_by_counter(std::size_t{geometry.get_table_count()} *
                                                        addresses.counter_count);
  const auto record_accesses = [&](const ThreadIndex& index, auto generator) {
    for (unsigned round = 0; round < spec.rounds; ++round) {
      const CounterAddress address = generator.next();
      unsigned table = has_single_table(geometry.space) ? 0 : index.block;
      if (geometry.space == Space::cluster)
        table = (table / cluster_blocks * cluster_blocks) + address.block_rank;
      threads_by_counter.at((table * addresses.counter_count) + (address.offset / addresses.stride))
          .push_back(index.get_grid_index());
    }
  };
  for (unsigned thread = 0; thread < geometry.get_thread_count(); ++thread) {
    const ThreadIndex index{geometry.space, thread / geometry.block_threads, geometry.block_threads,
                            thread % geometry.block_threads};
    if (addresses.layout == Layout::random) {
      record_accesses(index, RandomAddressGenerator(addresses.counter_count, addresses.stride, index));
    } else {
      record_accesses(index, StridedAddressGenerator(addresses, index));
    }
  }
  return threads_by_counter;
}

void check_by_replay(const KernelVariant& variant, const LaunchSpec& spec, std::span<const std::byte> tables,
                     std::optional<unsigned> checksum) {
  const Encoding encoding(variant.type, spec.geometry.row_width);
  const SwapWinner swap_winner = get_operation_traits(variant.op).swap_winner;
  const AddressLayout& addresses = spec.geometry.addresses;
  const std::uint64_t initial_value = encoding.get_fill_value(spec.initial_value);
  const auto threads_by_counter = list_threads_by_counter(spec);
  unsigned expected_checksum = 0;
  bool has_distinct_operands = false;
  std::vector<std::uint64_t> operands;
  for (std::size_t index = 0; index < threads_by_counter.size(); ++index) {
    const std::size_t offset = (index / addresses.counter_count * spec.geometry.get_table_bytes()) +
                               (index % addresses.counter_count * addresses.stride);
    const Encoding::Decoded actual = encoding.decode(&tables[offset]);
    operands.clear();
    for (const unsigned thread : threads_by_counter[index])
      operands.push_back(spec.operands[thread % spec.operands.size()]);
    reorder_swap_winner(swap_winner, operands, actual.value);
    has_distinct_operands |= std::ranges::adjacent_find(operands, std::not_equal_to{}) != operands.end();

    std::uint64_t expected = initial_value;
    for (const std::uint64_t operand : operands) {
      if (checksum) expected_checksum += sum_words(encoding, expected);
      expected = apply_operation(variant.op, expected, operand);
    }
    if (!actual.is_valid || actual.value != expected) {
      throw CheckFailed(fmt::format("verification counter {} is {} after {} operations, expected {}", index,
                                    actual.is_valid ? fmt::to_string(actual.value) : "not an integer",
                                    operands.size(), expected));
    }
  }
  const bool is_order_independent = !has_distinct_operands || swap_winner != SwapWinner::none;
  if (checksum && is_order_independent && *checksum != expected_checksum) {
    throw CheckFailed(
        fmt::format("checksum of the returned values is {}, expected {}", *checksum, expected_checksum));
  }
}

}  // namespace atombench::atomics
