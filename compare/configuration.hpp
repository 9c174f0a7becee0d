// The attributes of a run, besides its GPU model, that can change its speed.
#pragma once

#include <string>

#include "core/value.hpp"

namespace atombench {

// The SM count, clock, power limit, ECC and so on.
Fields get_device_configuration(const Result& result);

// The same, followed by the driver, the toolkit and the code that ran.
Fields get_configuration(const Result& result);

// "power_limit_watts is 300, not 700". Empty if the two are equal.
std::string describe_differences(const Fields& actual, const Fields& expected);

}  // namespace atombench
