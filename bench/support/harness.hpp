// Every benchmark is named workload/case/size/contender. The report compares the contenders of one case and size.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lissom::bench {

struct Trial {
  // The number of items that one step works on.
  std::size_t items = 0;
  // What is timed.
  std::function<void()> step;
  // The distance from a reference after a few steps. It shows that all contenders do the same work.
  std::function<double()> error;
  // Whether to report the slowest step too.
  bool times_frames = false;
};

struct Case {
  std::string workload;
  std::string name;
  std::size_t size;

  /// The trial is made only if it is selected, and outside the timing.
  void add(const std::string& contender, const std::function<Trial()>& make) const;
  /// Once for each level of this processor, as `contender` with the level's name after it.
  void add_levels(const std::string& contender, const std::function<Trial()>& make) const;
};

/// Random values, uniform over [low, high). The same seed gives the same values.
std::vector<float> shuffled(std::size_t count, unsigned seed = 1, float low = 0, float high = 1);

/// Small batches are cut from one long array, so that no branch predictor can learn them by heart.
constexpr std::size_t values_for(std::size_t size) { return size < 65'536 ? 65'536 / size * size : size; }

using Reference = std::function<double(double)>;

/// The largest |miss(i)| over about 2,000 of `count` elements.
double worst_error(std::size_t count, const std::function<double(std::size_t)>& miss);

struct Arrays {
  std::vector<float> t;
  std::vector<float> room; // The storage that `out` points into.
  // Half a page from `t`. At nearly the same place in a page, memcpy is ten times slower on some processors.
  float* out;

  Arrays(std::size_t size, bool sorted);
  [[nodiscard]] double error(const Reference& reference) const;
};

/// Calls `kernel(t, out, size)` over the arrays, a batch at a time.
template <class Kernel>
Trial array_trial(std::size_t size, const Reference& reference, const Kernel& kernel, bool sorted = false) {
  const auto arrays = std::make_shared<Arrays>(size, sorted);
  const auto step = [arrays, size, kernel] {
    const float* t = arrays->t.data();
    float* out = arrays->out;
    const std::size_t end = arrays->t.size();
    for (std::size_t start = 0; start < end; start += size) kernel(t + start, out + start, size);
  };
  return {arrays->t.size(), step, [arrays, reference] { return arrays->error(reference); }};
}

/// The kernel that calls a scalar function in a plain loop.
template <class F> auto in_a_loop(const F& function) {
  return [function](const float* t, float* out, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) out[i] = function(t[i]);
  };
}

/// Runs a function that adds cases, before main.
struct Registrar {
  explicit Registrar(void (*add_cases)()) { add_cases(); }
};

} // namespace lissom::bench
