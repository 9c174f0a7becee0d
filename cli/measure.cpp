#include "cli/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <system_error>
#include <thread>

#include "cli/benchmarks.hpp"
#include "cli/console.hpp"
#include "cli/provenance.hpp"
#include "cli/report_options.hpp"
#include "cli/targets.hpp"
#include "core/containers.hpp"
#include "harness/gpu/device_lock.hpp"
#include "harness/gpu/devices.hpp"
#include "harness/interrupt.hpp"
#include "harness/run.hpp"
#include "io/results/result_file.hpp"
#include "report/tables/case_groups.hpp"

namespace atombench {
namespace {

void install_signal_handlers() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto previous = std::signal(signal, [](int) { set_interrupted(true); });
    if (signal == SIGHUP && previous == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe must not prevent writing the result file
}

// Holds the GPU's lock. Its destructor also destroys this process's context, which the next run would
// otherwise report as another process.
class ExclusiveGpu {
 public:
  explicit ExclusiveGpu(int ordinal) {
    try {
      lock_.emplace(describe_gpu(ordinal).uuid.value());
      if (!lock_->try_lock()) log_message(fmt::format("waiting for another run to release GPU {}", ordinal));
      while (!is_interrupted() && !lock_->try_lock())
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    } catch (const std::system_error& error) {
      log_message(fmt::format("{}; other runs may use GPU {} concurrently", error.what(), ordinal));
    }
  }
  ExclusiveGpu(const ExclusiveGpu&) = delete;
  ExclusiveGpu& operator=(const ExclusiveGpu&) = delete;
  ExclusiveGpu(ExclusiveGpu&&) = delete;
  ExclusiveGpu& operator=(ExclusiveGpu&&) = delete;
  ~ExclusiveGpu() { cudaDeviceReset(); }

 private:
  std::optional<DeviceLock> lock_;
};

std::vector<Case> make_selected_cases(const CaseSelection& selection, DeviceKind kind) {
  std::vector<Case> cases =
      selection.compares_with_cpu ? make_cpu_comparison_cases(kind) : std::vector<Case>{};
  append_range(cases, selection.make_cases(kind));
  return cases;
}

// Empty if a signal arrived before the device was acquired.
std::optional<Result> measure_device(const Arguments& arguments, const Job& job, Target target) {
  std::optional<ExclusiveGpu> gpu;
  if (target.ordinal) gpu.emplace(*target.ordinal);
  if (is_interrupted()) return {};
  const std::unique_ptr<DeviceRunner> runner = target.make_runner();
  Result result =
      begin_result(runner->context(), arguments.has("identify") ? Identity::plain_text : Identity::hashed);
  result.label = arguments.get_text("label");
  if (job.suite) result.suite = get_name(*job.suite);

  std::vector<Case> cases = job.selection.ceilings;
  append_range(cases, make_selected_cases(job.selection, target.get_kind()));
  const auto on_start = [&](std::size_t index, const Parameters& parameters) {
    show_progress(index, cases.size(), format_short_case_name(parameters));
  };
  const auto on_finish = [](const Record& record) {
    if (record.outcome != Outcome::failed) return;
    log_message(
        fmt::format("{} failed: {}", format_short_case_name(record.parameters), record.note.value_or("")));
  };
  run_cases(*runner, cases, result, {.on_start = on_start, .on_finish = on_finish});
  end_progress();
  if (result.partial)
    log_message(fmt::format("stopped after {} of {} cases", result.records.size(), cases.size()));
  return result;
}

// Logs the reason if every requested case was skipped. The ceilings do not count: they are added
// automatically.
bool check_any_case_ran(std::span<const Result> results) {
  const Record* skipped = nullptr;
  for (const Result& result : results) {
    for (const Record& record : result.records) {
      if (record.parameters.benchmark == Benchmark::ceiling) continue;
      if (record.outcome != Outcome::skipped) return true;
      skipped = &record;
    }
  }
  log_message(skipped != nullptr ? "every case was skipped; the last because " + skipped->note.value_or("")
                                 : "the options select no case for this device");
  return false;
}

bool is_successful(const Result& result) {
  return !result.partial && !std::ranges::contains(result.records, Outcome::failed, &Record::outcome);
}

void print_case_list(const Job& job, std::span<const Target> targets, const ReportOptions& options) {
  std::vector<Parameters> list;
  for (const DeviceKind kind : get_enum_values<DeviceKind>()) {
    if (!std::ranges::contains(targets, kind, &Target::get_kind)) continue;
    for (const Case& selected : make_selected_cases(job.selection, kind)) list.push_back(selected.parameters);
  }
  write_output(report_list(list, options));
}

}  // namespace

OptionSpecs make_measuring_options() {
  return {{"device", "DEVICE", "all, a GPU index, or cpu (default: 0, or cpu without an NVIDIA driver)"},
          {"out", "DIR", "Write one result file per device to this directory"},
          {"label", "TEXT", "A name for this run, stored in its result"},
          {"identify", "", "Store the host name and the GPU's UUID in the result, instead of their hashes"},
          {"list", "", "Print the cases without running them"}};
}

ExitStatus measure_and_report(const Arguments& arguments, const Job& job) {
  const ReportOptions report_options = make_report_options(arguments);
  std::vector<Target> targets = select_targets(arguments);
  if (job.selection.compares_with_cpu && targets.back().ordinal) targets.emplace_back();
  if (arguments.has("list")) {
    print_case_list(job, targets, report_options);
    return ExitStatus::success;
  }
  const auto output_directory =
      arguments.has("out") ? arguments.get_text("out") : job.default_output_directory;
  if (output_directory) check_writable(*output_directory);

  install_signal_handlers();
  std::vector<Result> results;
  std::vector<std::filesystem::path> written_files;
  bool succeeded = true;
  for (const Target target : targets) {
    // A failed device or a failed write must not discard the other results.
    try {
      std::optional<Result> result = measure_device(arguments, job, target);
      succeeded = succeeded && result && is_successful(*result);
      if (!result) break;
      results.push_back(std::move(*result));
      if (output_directory) written_files.push_back(write_result(results.back(), *output_directory));
    } catch (const std::exception& error) {
      log_message(error.what());
      succeeded = false;
    }
  }
  for (const auto& file : written_files) log_message("wrote " + file.string());
  if (!results.empty()) write_output(job.make_report(results, report_options));
  return succeeded && check_any_case_ran(results) ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace atombench
