#include <algorithm>
#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_run_length_encode.cuh>

#include "architecture/gpu/dispatch.cuh"

namespace atombench {
namespace {

// The workspace holds three arrays, the number of runs, and CUB's temporary storage.
struct SortArrays {
  std::uint32_t* sorted = nullptr;
  std::uint32_t* rows = nullptr;
  std::uint32_t* lengths = nullptr;
  std::uint32_t* run_count = nullptr;
  void* storage = nullptr;
};

// Each part of the workspace is aligned to 256 bytes.
constexpr std::size_t aligned_words = 64;
std::size_t get_array_words(const StreamLaunch& launch) {
  return (launch.index_count / aligned_words + 1) * aligned_words;
}

// With null storage, returns the bytes of storage that it needs.
std::size_t encode_runs(const StreamLaunch& launch, const SortArrays& arrays, std::size_t storage_bytes,
                        cudaStream_t stream) {
  const auto count = static_cast<int>(launch.index_count);
  const std::uint64_t max_row = (launch.layout.copy_pitch - 1) / launch.layout.row_pitch;
  const int key_bits = std::clamp(static_cast<int>(std::bit_width(max_row)), 1, 32);
  std::size_t sort_bytes = storage_bytes;
  ATOMBENCH_CUDA(cub::DeviceRadixSort::SortKeys(arrays.storage, sort_bytes, launch.indices, arrays.sorted,
                                                count, 0, key_bits, stream));
  ATOMBENCH_CUDA(cub::DeviceRunLengthEncode::Encode(arrays.storage, storage_bytes, arrays.sorted, arrays.rows,
                                                    arrays.lengths, arrays.run_count, count, stream));
  return std::max(sort_bytes, storage_bytes);
}

template <class T>
__global__ void write_runs_kernel(SortArrays arrays, StreamLaunch launch, T value) {
  const unsigned word_count = *arrays.run_count * launch.row_width;
  for (unsigned i = (blockIdx.x * blockDim.x) + threadIdx.x; i < word_count; i += gridDim.x * blockDim.x) {
    const unsigned run = i / launch.row_width;
    static_cast<T*>(launch.counters)[(arrays.rows[run] * launch.layout.row_pitch) + (i % launch.row_width)] +=
        value * static_cast<T>(arrays.lengths[run]);
  }
}

}  // namespace

std::size_t get_sort_bytes(const StreamLaunch& launch) {
  return (((3 * get_array_words(launch)) + aligned_words) * sizeof(std::uint32_t)) +
         encode_runs(launch, {}, 0, nullptr);
}

void launch_sorted_adds(const Context& context, const StreamLaunch& launch, std::byte* workspace) {
  auto* const words = reinterpret_cast<std::uint32_t*>(workspace);
  const std::size_t pitch = get_array_words(launch);
  const SortArrays arrays{.sorted = words,
                          .rows = words + pitch,
                          .lengths = words + (2 * pitch),
                          .run_count = words + (3 * pitch),
                          .storage = words + (3 * pitch) + aligned_words};
  encode_runs(launch, arrays, encode_runs(launch, {}, 0, context.stream), context.stream);
  dispatch_type(launch.type, [&]<class T>(T one) {
    launch_resident(context, write_runs_kernel<T>, stream_block_threads, 0, arrays, launch, one);
  });
}

}  // namespace atombench
