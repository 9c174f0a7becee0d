#include "atomics/gpu/launch.hpp"

#include <set>
#include <string>
#include <utility>

#include "atomics/gpu/launch_policy.hpp"
#include "atomics/gpu/support.hpp"
#include "harness/gpu/grid.cuh"

namespace atombench::atomics {
namespace {

struct CounterSum {
  unsigned long long sum;
  unsigned has_invalid_counter;
};

// The counters can span 2 GiB, so they are summed on the device. The padding between them is zero.
__global__ void sum_counters_kernel(const std::byte* counters, std::size_t count, Encoding encoding,
                                    CounterSum* result) {
  unsigned long long sum = 0;
  for (std::uint64_t i = get_grid_thread_index(); i < count; i += get_grid_thread_count()) {
    const Encoding::Decoded counter = encoding.decode(counters + (i * encoding.get_byte_count()));
    sum += counter.value;
    if (!counter.is_valid) result->has_invalid_counter = 1;
  }
  if (sum > 0) atomicAdd(&result->sum, sum);
}

// Each block stays resident for about 0.1 ms, so that the scheduler distributes the grid as in a timed
// launch.
__global__ void __launch_bounds__(max_block_threads) record_sm_ids_kernel(unsigned* sm_ids) {
  constexpr long long resident_cycles = 200'000;
  const long long start = clock64();
  unsigned sm_id = 0;  // NOLINT(misc-const-correctness): the assembly writes it
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm_id));
  if (threadIdx.x == 0) sm_ids[blockIdx.x] = sm_id;
  while (clock64() - start < resident_cycles) {
  }
}

cudaLaunchConfig_t make_launch_config(const Context& context, const KernelVariant& variant,
                                      const LaunchGeometry& geometry) {
  static cudaLaunchAttribute cluster_size{.id = cudaLaunchAttributeClusterDimension,
                                          .val = {.clusterDim = {cluster_blocks, 1, 1}}};
  return {.gridDim = geometry.block_count,
          .blockDim = geometry.block_threads,
          .dynamicSmemBytes = get_shared_bytes(variant, geometry),
          .stream = context.stream,
          .attrs = &cluster_size,
          .numAttrs = variant.space == Space::cluster ? 1U : 0U};
}

// Opts in to the device's maximum of dynamic shared memory.
template <class Function>
void enable_shared_memory(const Context& context, Function* kernel, std::size_t shared_bytes) {
  const std::uint64_t max_bytes = context.device.shared_bytes.value();
  if (shared_bytes > max_bytes) {
    throw Skipped("a block requires " + std::to_string(shared_bytes) +
                  " bytes of shared memory, but the device's limit is " + std::to_string(max_bytes));
  }
  if (shared_bytes == 0) return;
  ATOMBENCH_CUDA(
      cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(max_bytes)));
}

std::vector<std::byte> encode_values(const Encoding& encoding, const std::vector<std::uint64_t>& values) {
  std::vector<std::byte> bytes(values.size() * encoding.get_byte_count());
  for (std::size_t i = 0; i < values.size(); ++i)
    encoding.encode(values[i], &bytes[i * encoding.get_byte_count()]);
  return bytes;
}

}  // namespace

unsigned get_resident_block_count(const Context& context, const KernelVariant& variant,
                                  const LaunchGeometry& geometry) {
  const Kernel kernel = find_kernel(variant, context.code);
  const cudaLaunchConfig_t config = make_launch_config(context, variant, geometry);
  enable_shared_memory(context, kernel, config.dynamicSmemBytes);
  int count = 0;
  if (variant.space == Space::cluster) {
    const cudaError_t status = cudaOccupancyMaxActiveClusters(&count, kernel, &config);
    return count_cluster_blocks(status, count);
  }
  ATOMBENCH_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, kernel, geometry.block_threads,
                                                               config.dynamicSmemBytes));
  return count * context.device.sms.value();
}

int count_active_sms(const Context& context, const KernelVariant& variant, const LaunchGeometry& geometry) {
  const cudaLaunchConfig_t config = make_launch_config(context, variant, geometry);
  enable_shared_memory(context, record_sm_ids_kernel, config.dynamicSmemBytes);
  const DeviceBuffer<unsigned> device_sm_ids(geometry.block_count);
  check_cuda(cudaLaunchKernelEx(&config, record_sm_ids_kernel, device_sm_ids.data()), "record_sm_ids_kernel");
  const std::vector<unsigned> sm_ids = device_sm_ids.to_host();
  return static_cast<int>(std::set(sm_ids.begin(), sm_ids.end()).size());
}

KernelLauncher::KernelLauncher(const Context& context, const KernelVariant& variant, LaunchSpec spec,
                               CounterPlacement placement)
    : context_(context),
      variant_(variant),
      kernel_(find_kernel(variant, context.code)),
      spec_(std::move(spec)),
      encoding_(variant.type, spec_.geometry.row_width),
      placement_(placement),
      device_counters_(variant.space == Space::host ? 0 : placement_.get_buffer_bytes()),
      operands_(encode_values(encoding_, spec_.operands)),
      reports_(writes_reports(variant.op, variant.result_use)
                   ? std::size_t{geometry().get_thread_count()} * placement_.get_copy_count()
                   : 0) {
  enable_shared_memory(context, kernel_, get_shared_bytes(variant, geometry()));
  reports_.clear(context.stream);
  if (variant.space == Space::host) host_counters_ = PinnedBuffer<std::byte>(placement_.get_buffer_bytes());
}

std::byte* KernelLauncher::get_counters(unsigned copy) const {
  std::byte* const buffer = variant_.space == Space::host ? host_counters_.data() : device_counters_.data();
  return buffer + placement_.get_offset(measurement_index_, copy);
}

void KernelLauncher::reset_counters() {
  ++measurement_index_;
  ATOMBENCH_CUDA(cudaMemsetAsync(get_counters(0), encoding_.get_fill_byte(spec_.initial_value),
                                 placement_.get_measurement_bytes(), context_.stream));
}

void KernelLauncher::launch_rounds(std::uint64_t rounds) {
  const cudaLaunchConfig_t config = make_launch_config(context_, variant_, geometry());
  rounds_by_launch_ = split_rounds(rounds, placement_.get_copy_count());
  for (unsigned copy = 0; copy < rounds_by_launch_.size(); ++copy) {
    const KernelArguments arguments{
        .addresses = geometry().addresses,
        .rounds = rounds_by_launch_[copy],
        .tables = get_counters(copy),
        .table_words = geometry().get_table_bytes() / 4,
        .fill_word = encoding_.get_fill_byte(spec_.initial_value) * 0x01010101U,
        .operands = operands_.data(),
        .operand_mask = static_cast<unsigned>(spec_.operands.size() - 1),
        .sequence_step = spec_.sequence_step,
        .reports = reports_.data() + (copy * reports_.size() / placement_.get_copy_count()),
        .row_bytes = encoding_.get_byte_count()};
    check_cuda(cudaLaunchKernelEx(&config, kernel_, arguments), "atomic_kernel");
  }
}

std::vector<ThreadReport> KernelLauncher::read_reports() const {
  std::vector<ThreadReport> reports = reports_.to_host();
  reports.resize(reports.size() / placement_.get_copy_count() * rounds_by_launch_.size());
  return reports;
}

std::vector<std::byte> KernelLauncher::read_counters() const {
  std::vector<std::byte> bytes(placement_.get_measurement_bytes());
  ATOMBENCH_CUDA(cudaStreamSynchronize(context_.stream));
  ATOMBENCH_CUDA(cudaMemcpy(bytes.data(), get_counters(0), bytes.size(), cudaMemcpyDefault));
  return bytes;
}

std::uint64_t KernelLauncher::sum_counters() const {
  const DeviceBuffer<CounterSum> device_result(1);
  device_result.clear(context_.stream);
  const std::size_t count = placement_.get_measurement_bytes() / encoding_.get_byte_count();
  sum_counters_kernel<<<get_grid_stride_block_count(context_, count), block_threads, 0, context_.stream>>>(
      get_counters(0), count, encoding_, device_result.data());
  check_launch("sum_counters_kernel");
  const CounterSum result = device_result.to_host().front();
  if (result.has_invalid_counter != 0)
    throw CheckFailed("a counter is not a non-negative integer with equal lanes");
  return result.sum;
}

void KernelLauncher::check_against_replay() const {
  std::optional<unsigned> checksum;
  if (variant_.result_use != ResultUse::ignored)
    checksum = sum_reports<unsigned>(read_reports(), &ThreadReport::checksum);
  check_by_replay(variant_, spec_, read_counters(), checksum);
}

void verify_spec(const Context& context, const KernelVariant& variant, const LaunchSpec& spec) {
  KernelLauncher launcher(context, variant, spec, CounterPlacement(spec.geometry.get_total_bytes()));
  launcher.reset_counters();
  launcher.launch_rounds(spec.rounds);
  launcher.check_against_replay();
}

}  // namespace atombench::atomics
