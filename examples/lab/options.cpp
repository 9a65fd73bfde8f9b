#include "options.hpp"

#include <CLI/CLI.hpp>

namespace lab {

Options read_options(int count, char** arguments, const std::vector<std::string>& view_names) {
  Options options;
  options.view = view_names.front();
  constexpr int longest_side = 8192;
  const auto named = [](const std::string& file) { return std::string(file.empty() ? "the file needs a name" : ""); };

  CLI::App app{"Ease Lab: see, compare and pick easing curves.", "lab"};
  app.footer("Tab changes the view, Space pauses, Esc quits.");
  app.option_defaults()->always_capture_default();
  app.add_option("--view", options.view, "The view to start in")
      ->transform(CLI::IsMember(view_names, CLI::ignore_case));
  app.add_option("--width", options.width, "In pixels")->check(CLI::Range(least_width, longest_side));
  app.add_option("--height", options.height, "In pixels")->check(CLI::Range(least_height, longest_side));
  app.add_option("--screenshot", options.screenshot, "Save one repeatable frame as a PNG, and exit")
      ->type_name("FILE")
      ->check(named);
  app.add_option("--report", options.report, "Keep each frame's values and control positions in a file, for scripts")
      ->type_name("FILE")
      ->check(named);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    options.exit_code = app.exit(error) == 0 ? 0 : 2;
  }
  return options;
}

} // namespace lab
