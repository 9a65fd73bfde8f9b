#include "ui/report.hpp"

#include "ui/draw.hpp"

#include <format>
#include <utility>

namespace lab {
namespace {

std::string lines;

} // namespace

void report(std::string_view name, std::string_view value) { lines.append(name).append("=").append(value) += '\n'; }

void report(std::string_view name, double value) { report(name, std::format("{:.9g}", value)); }

std::string take_report() { return std::exchange(lines, {}); }

} // namespace lab
