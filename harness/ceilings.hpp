// Hardware ceilings that workloads are compared with: a streaming read, and a loop of fused multiply-adds.
#pragma once

#include <cstddef>

#include "harness/case.hpp"
#include "harness/gpu/handles.hpp"

namespace atombench {

Case make_read_case();
Case make_fma_case(Type type);

// Reads every complete group of four `words` at full bandwidth, and adds partial sums to `checksum`.
inline constexpr std::size_t checksum_words = 4096;
void read_words(const Context& context, const DeviceBuffer<unsigned>& words, unsigned* checksum);

// The fixtures of those cases, per kind of device.
std::unique_ptr<Fixture> make_gpu_read_fixture(const Context& context);
std::unique_ptr<Fixture> make_gpu_fma_fixture(const Context& context, Type type);
std::unique_ptr<Fixture> make_cpu_read_fixture(const Context& context);
std::unique_ptr<Fixture> make_cpu_fma_fixture(const Context& context, Type type);

}  // namespace atombench
