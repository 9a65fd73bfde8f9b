#pragma once

#include <lissom/core/misuse.hpp>

#include <type_traits>

namespace lissom::detail {

void report_misuse(const char* cause);

/// Returns `condition`, after reporting it if false. In a constant expression, that is a compile error.
constexpr bool require(bool condition, const char* cause) {
  if (!condition) [[unlikely]]
    report_misuse(cause);
  return condition;
}

/// Makes a bad number in a constant expression a compile error. At run time it is not reported: it may have been
/// computed, so the caller goes on with the nearest good one. `fault` is the cause, or null.
constexpr void refuse_constant(const char* fault) {
  if (std::is_constant_evaluated() && fault != nullptr) report_misuse(fault);
}

[[noreturn]] void abort_on_misuse(const char* cause);

} // namespace lissom::detail
