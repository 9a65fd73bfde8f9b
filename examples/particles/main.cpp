// Runs an emitter, eases the same frames on every path, and prints what each one costs and how right it is.
#include "effect.hpp"
#include "picture.hpp"

#include <lissom/batch/simd_level.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <print>

namespace {

/// One path, with its own output.
class Trial {
public:
  Trial(Path path, std::size_t count) : path_(std::move(path)), looks_(count) {}

  void run_frame(const Particles& particles) {
    const auto start = std::chrono::steady_clock::now();
    path_.ease(particles, looks_);
    seconds_.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    for (std::size_t i = 0; i < particles.size(); ++i) {
      const lissom::Rgba8 color = looks_.color[i];
      sum_ += double{looks_.size[i]} + std::abs(looks_.spin[i]) + (color.r + color.g + color.b + color.a) / 255.0;
    }
  }

  [[nodiscard]] double median_seconds() const {
    std::vector<double> sorted = seconds_;
    std::ranges::sort(sorted);
    return sorted[sorted.size() / 2];
  }

  /// A mean, where a hash would hide that the paths differ only in their last digits.
  [[nodiscard]] double checksum() const {
    return sum_ / static_cast<double>(seconds_.size()) / static_cast<double>(looks_.size.size());
  }

  [[nodiscard]] const char* name() const { return path_.name.c_str(); }
  [[nodiscard]] const Looks& looks() const { return looks_; }

private:
  Path path_;
  Looks looks_;
  std::vector<double> seconds_;
  double sum_ = 0;
};

/// False if a path is less exact than Lissom promises.
bool report(const std::vector<Trial>& trials, const Particles& particles) {
  std::println("{:<16} {:>9} {:>12} {:>8} {:>12} {:>12} {:>12}", "path", "ms/frame", "ns/particle", "speedup",
               "curve error", "color error", "checksum");
  bool agree = true;
  for (const Trial& trial : trials) {
    const double seconds = trial.median_seconds();
    const Errors errors = errors_of(particles, trial.looks());
    std::println("{:<16} {:9.3f} {:12.2f} {:7.1f}x {:12.1e} {:12.3f} {:12.9f}{}", trial.name(), seconds * 1e3,
                 seconds * 1e9 / static_cast<double>(particles.size()), trials.front().median_seconds() / seconds,
                 errors.curve, errors.color, trial.checksum(), errors.are_as_promised() ? "" : "  WRONG");
    agree = agree && errors.are_as_promised();
  }
  std::println("\nTimes are of the easing alone, in the median frame. The checksum is the mean output of all frames.\n"
               "Errors are the last frame's worst against double precision: curves as a share of their range, and\n"
               "colors in byte steps, where rounding alone makes 0.5.\n");
  return agree;
}

/// CLI11's own integers refuse 1e6, and take 010 for 8.
CLI::Validator whole_number_up_to(int most) {
  const std::string range = "from 1 to " + std::to_string(most);
  const auto read = [=](std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (*end != 0 || number < 1 || number > most || number != std::floor(number))
      return "'" + text + "' is not a whole number " + range + ", written like 5000 or 5e3";
    text = std::to_string(static_cast<int>(number));
    return std::string();
  };
  return {read, range};
}

int refuse_output(const std::string& file) {
  std::println(stderr, "cannot write {}: {}", file, std::strerror(errno));
  return 1;
}

} // namespace

int main(int argc, char** argv) {
  int count = 1'000'000;
  int frames = 20;
  std::string output = "particles.png";
  CLI::App app{"Eases an emitter's particles on Lissom's scalar, SIMD and LUT paths, and compares them."};
  app.option_defaults()->always_capture_default();
  app.add_option("-n,--count", count, "Particles alive at once")->transform(whole_number_up_to(10'000'000));
  app.add_option("-f,--frames", frames, "Frames to run, at 60 a second")->transform(whole_number_up_to(10'000));
  app.add_option("-o,--output", output, "The PNG file for the last frame");
  app.footer("Set LISSOM_SIMD to scalar, sse2, avx2, avx512 or neon to cap the SIMD level.");
  CLI11_PARSE(app, argc, argv);
  if (!std::ofstream(output, std::ios::app)) return refuse_output(output);

  std::println("Particles: {}. Frames: {}. SIMD level: {}.\nEffect: {}.\n", count, frames,
               to_string(lissom::simd_level()), effect_description);
  std::fflush(stdout);

  Emitter emitter(static_cast<std::size_t>(count));
  std::vector<Trial> trials;
  for (const Path& path : paths()) trials.emplace_back(path, emitter.particles().size());
  for (int frame = 0; frame < frames; ++frame) {
    emitter.update(1.F / 60);
    for (Trial& trial : trials) trial.run_frame(emitter.particles());
  }

  const bool agree = report(trials, emitter.particles());
  std::ofstream file(output, std::ios::binary);
  if (!save_picture(emitter.particles(), trials.back().looks(), file)) return refuse_output(output);
  std::println("Deaths and respawns: {}. The last frame is in {}.", emitter.deaths(), output);
  return agree ? 0 : 1;
}
