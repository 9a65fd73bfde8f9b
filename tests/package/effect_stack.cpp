// A program that uses only Effect. It fails if a call needs 8 KB of stack, on any level and by any of its paths.
#include <lissom/batch/effect.hpp>
#include <lissom/batch/simd_level.hpp>
#include <lissom/curves.hpp>

#include <pthread.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

using namespace lissom;

constexpr std::size_t count = 300;
constexpr char paint = 0x5a;
alignas(4096) char stack[0x40000];

struct Calls {
  Effect effect = Effect::from({Out<Elastic>{}, Gradient{}, Gradient{}}).value();
  std::vector<float> floats = std::vector<float>(count, 0.5F);
  std::vector<double> doubles = std::vector<double>(count, 0.5);
  std::vector<float> numbers = std::vector<float>(count);
  std::vector<Rgba8> bytes = std::vector<Rgba8>(count);
  std::vector<Color> colors = std::vector<Color>(count);
  std::uintptr_t top = 0;

  void run() {
    const auto call = [this](const auto& t) { ease(effect, t, scaled(numbers, 2), bytes, colors); };
    call(floats);
    call(doubles);
    call(age_over(floats, 2.F));
    call(remaining_over(doubles, reciprocal(floats)));
    call(in_range(floats, 0.F, 2.F));
    call(in_range(doubles, 0.0, 2.0));
  }
};

void* run_on_thread(void* argument) {
  Calls& calls = *static_cast<Calls*>(argument);
  calls.top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  calls.run();
  return nullptr;
}

/// Zero if there is no thread to measure it on.
std::size_t stack_taken_by(Calls& calls) {
  calls.run(); // The dynamic linker does its work here.
  std::ranges::fill(stack, paint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, sizeof stack);
  pthread_t thread{};
  const bool started = pthread_create(&thread, &attributes, run_on_thread, &calls) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) return 0;
  pthread_join(thread, nullptr);
  const char* deepest = std::ranges::find_if(stack, [](char byte) { return byte != paint; });
  return calls.top - reinterpret_cast<std::uintptr_t>(deepest);
}

} // namespace

int main() {
  Calls calls;
  bool fits = true;
  for (const SimdLevel level : simd_levels) {
    if (!set_simd_level(level)) continue;
    const std::size_t bytes = stack_taken_by(calls);
    std::printf("%s: %zu bytes\n", to_string(level), bytes);
    fits = fits && bytes > 0 && bytes < 8192;
  }
  return fits ? 0 : 1;
}
