// What a frame shows, and where its controls are, as lines of "name=value". Scripts read it through --report.
#pragma once

#include <string>
#include <string_view>

namespace lab {

void report(std::string_view name, std::string_view value);
void report(std::string_view name, double value);

/// The lines since the last call.
std::string take_report();

} // namespace lab
