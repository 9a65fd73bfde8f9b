// Ease Lab: see, compare and pick curves in a window. docs/lab.md is its manual.
#include "options.hpp"
#include "shell.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <print>
#include <stdexcept>
#include <thread>

namespace lab {
namespace {

/// By a rename, so that a reader never sees half a frame.
void publish_report(const std::string& path) {
  const std::string lines = take_report();
  if (path.empty()) return;
  const std::string draft = path + ".part";
  if (!(std::ofstream(draft) << lines << std::flush) || std::rename(draft.c_str(), path.c_str()) != 0)
    throw std::runtime_error("cannot write the report " + path);
}

void take_screenshot(Window& window, Shell& shell, const Options& options) {
  shell.view().pose();
  window.frame([&](Box box) { shell.frame(box, 0); });
  window.save_png(options.screenshot);
  publish_report(options.report);
}

void run(Window& window, Shell& shell, const Options& options) {
  using Clock = std::chrono::steady_clock;
  constexpr double longest_step = 0.25;                  // After a stall, carry on from where the user last saw it.
  constexpr std::chrono::milliseconds shortest_frame{4}; // Where no vertical sync holds the loop back.
  Clock::time_point before = Clock::now();
  for (std::uint64_t frame = 0; shell.running(); ++frame) {
    const Clock::time_point now = Clock::now();
    const double dt = std::min(std::chrono::duration<double>(now - before).count(), longest_step);
    before = now;
    shell.obey(window.poll());
    window.frame([&](Box box) { shell.frame(box, dt); });
    window.set_title(shell.title());
    report("frame", std::to_string(frame));
    publish_report(options.report);
    std::this_thread::sleep_until(now + shortest_frame);
  }
}

} // namespace
} // namespace lab

int main(int count, char** arguments) try {
  std::vector<std::string> names;
  names.reserve(lab::views.size());
  for (const lab::ViewEntry& view : lab::views) names.emplace_back(view.name);
  const lab::Options options = lab::read_options(count, arguments, names);
  if (options.exit_code) return *options.exit_code;

  const bool still = !options.screenshot.empty();
  lab::Window window(options.width, options.height, still);
  lab::Shell shell(static_cast<std::size_t>(std::ranges::find(names, options.view) - names.begin()));
  (still ? lab::take_screenshot : lab::run)(window, shell, options);
  return 0;
} catch (const std::exception& error) {
  std::println(stderr, "Ease Lab: {}", error.what());
  return 1;
}
