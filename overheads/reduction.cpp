// Five strategies for a small reduction, with their time split into GPU work and gaps.
#include <fmt/format.h>

#include <numeric>
#include <vector>

#include "core/statistics.hpp"
#include "harness/cpu/thread_pool.hpp"
#include "overheads/cases.hpp"
#include "overheads/gpu/cupti_trace.hpp"
#include "overheads/gpu/sums.hpp"

namespace atombench {
namespace overheads {
namespace {

Sums compute_reference_sums(ThreadPool& thread_pool, std::uint64_t count) {
  std::vector<Sums> parts(thread_pool.size());
  thread_pool.split({.count = count}, [&](int thread, IndexRange part) {
    Sums sums;
    for (std::uint64_t i = part.first; i < part.first + part.count; ++i) {
      const Pair pair = generate_pair(i);
      sums = sums + Sums::from_pair(pair.x, pair.y);
    }
    parts[thread] = sums;
  });
  return std::accumulate(parts.begin(), parts.end(), Sums{});
}

class ReductionFixture final : public Fixture {
 public:
  ReductionFixture(const Context& context, Reduction reduction, std::uint64_t items)
      : context_(context), reduction_(reduction), items_(items), pairs_(context, items) {
    state_.clear(context.stream);
    if (reduction == Reduction::graph) capture_graph();
  }

  // The input stays in the cache as far as it fits, as it would in a loop.
  [[nodiscard]] LaunchPlan get_plan() const override { return {.timer = Timer::host}; }

  void reset() override { *result_.data() = {}; }

  // The host timer synchronizes the stream after this.
  void launch(IndexRange /*range*/) override {
    switch (reduction_) {
      case Reduction::naive: enqueue_naive(); break;
      case Reduction::batched: enqueue_batched(); break;
      case Reduction::graph: ATOMBENCH_CUDA(cudaGraphLaunch(graph_.get(), context_.stream)); break;
      case Reduction::thrust: *result_.data() = pairs_.reduce_with_thrust(); break;
      case Reduction::fused: pairs_.reduce_fused(state_.data(), result_.data()); break;
    }
  }

  void verify(std::uint64_t /*units*/, Record& record) override {
    const Sums expected = compute_reference_sums(*context_.thread_pool, items_);
    for (unsigned k = 0; k < sum_count; ++k)
      check_equal(fmt::format("sum {}", k), result_.data()->values[k], expected.values[k]);
    record.timed_events = items_;
    record.bytes = items_ * sizeof(Pair);
    try {
      record.busy_seconds = measure_busy_seconds();
    } catch (const Skipped& reason) {
      record.note = fmt::format("not split into work and gaps: {}", reason.what());
    }
  }

 private:
  [[nodiscard]] Sums* get_totals() const { return &state_.data()->sums; }

  // The common form: each copy is to pageable memory, and therefore synchronous.
  void enqueue_naive() {
    auto* const device_totals = reinterpret_cast<unsigned*>(get_totals());
    for (unsigned k = 0; k < sum_count; ++k) {
      ATOMBENCH_CUDA(cudaMemsetAsync(device_totals + k, 0, sizeof(unsigned), context_.stream));
    }
    pairs_.add_to(get_totals());
    Sums sums;
    for (unsigned k = 0; k < sum_count; ++k) {
      ATOMBENCH_CUDA(cudaMemcpyAsync(&sums.values[k], device_totals + k, sizeof(unsigned),
                                     cudaMemcpyDeviceToHost, context_.stream));
    }
    ATOMBENCH_CUDA(cudaStreamSynchronize(context_.stream));
    *result_.data() = sums;
  }

  void enqueue_batched() {
    ATOMBENCH_CUDA(cudaMemsetAsync(get_totals(), 0, sizeof(Sums), context_.stream));
    pairs_.add_to(get_totals());
    ATOMBENCH_CUDA(
        cudaMemcpyAsync(result_.data(), get_totals(), sizeof(Sums), cudaMemcpyDeviceToHost, context_.stream));
  }

  void capture_graph() {
    cudaGraph_t graph = nullptr;
    ATOMBENCH_CUDA(cudaStreamBeginCapture(context_.stream, cudaStreamCaptureModeThreadLocal));
    try {
      enqueue_batched();
    } catch (const CudaError&) {
      cudaStreamEndCapture(context_.stream, &graph);  // otherwise the stream stays in capture mode
      throw;
    }
    ATOMBENCH_CUDA(cudaStreamEndCapture(context_.stream, &graph));
    const UniqueHandle<cudaGraph_t, cudaGraphDestroy> owner(graph);
    cudaGraphExec_t executable = nullptr;
    ATOMBENCH_CUDA(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    graph_.reset(executable);
  }

  // Measured in separate launches, since tracing widens the gaps.
  double measure_busy_seconds() {
    constexpr int launches = 7;
    graph_.reset();
    const Trace trace(context_.stream, Tracing::concurrent);
    // CUPTI traces only a graph that is instantiated and destroyed while it is attached.
    if (reduction_ == Reduction::graph) capture_graph();
    const std::unique_ptr<Graph, void (*)(Graph*)> graph_guard(&graph_, [](Graph* graph) { graph->reset(); });
    std::vector<double> seconds(launches);
    for (double& sample : seconds) sample = trace.measure_busy_seconds([&] { launch({}); });
    return compute_median(seconds);
  }

  using Graph = UniqueHandle<cudaGraphExec_t, cudaGraphExecDestroy>;

  const Context& context_;
  Reduction reduction_;
  std::uint64_t items_;
  Pairs pairs_;
  DeviceBuffer<FusedState> state_{1};
  PinnedBuffer<Sums> result_{1};
  Graph graph_;
};

}  // namespace
}  // namespace overheads

Case make_reduction_case(Reduction reduction, std::uint64_t items) {
  Parameters parameters = overheads::make_study_parameters(Study::reduction, reduction);
  parameters.type = Type::u32;
  parameters.events = items;
  return overheads::make_gpu_case<overheads::ReductionFixture>(parameters, reduction, items);
}

}  // namespace atombench
