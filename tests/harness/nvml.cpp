// NVML queries against a fake library: one A100, with or without three MIG instances.
#include "harness/gpu/nvml.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>

namespace atombench {
namespace {

constexpr int success = 0;
constexpr int not_found = 6;
constexpr int insufficient_size = 7;
const std::string uuid = "00112233445566778899aabbccddeeff";

struct FakeHandle {
  unsigned compute_processes = 0;
  unsigned graphics_processes = 0;
};

FakeHandle fake_gpu;
FakeHandle fake_instance;
unsigned fake_instance_count = 0;

int store_count(unsigned value, unsigned* count) {
  *count = value;
  return value > 0 ? insufficient_size : success;
}

template <class Value>
int store(Value value, Value* target) {
  *target = value;
  return success;
}

void* load_fake_function(const char* name) {
  const auto erase_type = [](auto lambda) { return reinterpret_cast<void*>(+lambda); };
  static const std::map<std::string, void*> functions{
      {"nvmlDeviceGetCount_v2", erase_type([](unsigned* count) { return store(1U, count); })},
      {"nvmlDeviceGetHandleByIndex_v2",
       erase_type([](unsigned, void** handle) { return store<void*>(&fake_gpu, handle); })},
      {"nvmlDeviceGetHandleByPciBusId_v2",
       erase_type([](const char*, void** handle) { return store<void*>(&fake_gpu, handle); })},
      {"nvmlDeviceGetHandleByUUID", erase_type([](const char* text, void** handle) {
         const bool matches = std::string(text) == "MIG-00112233-4455-6677-8899-aabbccddeeff";
         return matches ? store<void*>(&fake_instance, handle) : not_found;
       })},
      {"nvmlDeviceGetMigMode", erase_type([](void*, unsigned* current, unsigned*) {
         return store(fake_instance_count > 0 ? 1U : 0U, current);
       })},
      {"nvmlDeviceGetMaxMigDeviceCount", erase_type([](void*, unsigned* count) { return store(7U, count); })},
      {"nvmlDeviceGetMigDeviceHandleByIndex", erase_type([](void*, unsigned slot, void**) {
         return slot < fake_instance_count ? success : not_found;
       })},
      {"nvmlDeviceGetComputeRunningProcesses_v3", erase_type([](void* handle, unsigned* count, void*) {
         return store_count(static_cast<FakeHandle*>(handle)->compute_processes, count);
       })},
      {"nvmlDeviceGetGraphicsRunningProcesses_v3", erase_type([](void* handle, unsigned* count, void*) {
         return store_count(static_cast<FakeHandle*>(handle)->graphics_processes, count);
       })}};
  return functions.contains(name) ? functions.at(name) : nullptr;
}

TEST_CASE("graphics processes count as processes on the GPU") {
  fake_instance_count = 0;
  fake_gpu = {.compute_processes = 1, .graphics_processes = 2};
  CHECK(NvmlDevice("0:1:0", uuid, load_fake_function).count_processes() == 3);
  CHECK(count_mig_instances(load_fake_function) == 0);
}

TEST_CASE("processes in other MIG instances are not counted") {
  fake_instance_count = 3;
  fake_gpu = {.compute_processes = 3};
  fake_instance = {.compute_processes = 1};
  CHECK(NvmlDevice("0:1:0", uuid, load_fake_function).count_processes() == 1);
  CHECK(NvmlDevice("0:1:0", std::string(32, '0'), load_fake_function).count_processes() == 0);
  CHECK(count_mig_instances(load_fake_function) == 3);
}

TEST_CASE("without NVML every query is empty") {
  const NvmlDevice device("0:1:0", uuid, [](const char*) -> void* { return nullptr; });
  CHECK(device.count_processes() == 0);
  CHECK(device.get_throttle_reasons().empty());
  CHECK(!device.get_power_limit_watts());
  CHECK(!device.is_mig_enabled());
}

}  // namespace
}  // namespace atombench
