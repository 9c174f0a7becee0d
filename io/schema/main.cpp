// Prints the JSON Schema of result files.
#include <iostream>

#include "io/results/result_format.hpp"

int main() { return std::cout << atombench::make_result_schema() << std::flush ? 0 : 1; }
