#pragma once

#include <lissom/core/misuse.hpp>

#include <string>

namespace lissom::test {

/// Runs the action, and returns the causes of misuse that it reported, one to a line. Empty if there were none.
template <class Action> std::string misuse_in(const Action& action) {
  static std::string causes;
  causes.clear();
  const MisuseHandler original = set_misuse_handler([](const char* cause) { causes.append(cause).append("\n"); });
  action();
  set_misuse_handler(original);
  return causes;
}

} // namespace lissom::test
