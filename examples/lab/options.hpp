#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lab {

inline constexpr int least_width = 840, least_height = 525;

struct Options {
  std::string view;
  int width = 1280, height = 800;
  std::string screenshot, report;
  /// Set if the program has said all it has to: its help, or what is wrong with the arguments.
  std::optional<int> exit_code;
};

/// The first of the views is the default.
Options read_options(int count, char** arguments, const std::vector<std::string>& view_names);

} // namespace lab
