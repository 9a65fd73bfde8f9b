// Fails if a batch needs 8 KB of stack, on any level and by any of its paths. The caller's own frame counts too.
#include <lissom/lissom.hpp>

#include <pthread.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

using namespace lissom;

constexpr std::size_t count = 300;
constexpr char paint = 0x5a;
alignas(4096) char stack[0x40000];

template <class Call> [[gnu::noinline]] void in_its_own_frame(const Call& call) { call(); }

struct Calls {
  Gradient gradient = Gradient::from({{0.F, Color{0, 0, 1}}, {1.F, Color{1, 1, 0}}}, Space::oklab).value();
  Keyframes looping = Keyframes::from({Key::linear(0, 0), Key::linear(0.1, 1)}, Wrap::loop, Wrap::loop).value();
  Effect plain = Effect::from({Out<Elastic>{}, gradient, Gradient{}}).value();
  Effect varied =
      Effect::from({Track::between(Out<Elastic>{}, Quad{}), Track::between(gradient, gradient), Bounce{}}).value();
  Effect detailed = Effect::from({Steps{90}, Steps{70}, Gradient{}}).value();
  std::vector<float> floats = std::vector<float>(count, 0.5F);
  std::vector<double> doubles = std::vector<double>(count, 0.5);
  std::vector<float> numbers = std::vector<float>(count);
  std::vector<float> velocities = std::vector<float>(count);
  std::vector<Half> halves = std::vector<Half>(count);
  std::vector<Rgba8> bytes = std::vector<Rgba8>(count);
  std::vector<std::uint32_t> words = std::vector<std::uint32_t>(count);
  std::vector<Color> colors = std::vector<Color>(count);
  std::vector<std::array<Half, 4>> half_colors = std::vector<std::array<Half, 4>>(count);
  std::vector<Times> times{detail::times_of(floats),
                           detail::times_of(doubles),
                           age_over(floats, 2.F),
                           remaining_over(doubles, reciprocal(halves)),
                           shifted(in_range(halves, 0.F, floats), halves, Wrap::loop),
                           in_range(doubles, 0.0, halves)};
  std::vector<EffectOutput> list{lerped(numbers, floats, 2), velocities, as_colors(words, ByteOrder::rrggbbaa)};
  std::uintptr_t top = 0;

  void run_at(const Times& t) {
    const CubicBezier bezier{0.3, 0.1, 0.2, 1};
    in_its_own_frame([&] { ease(plain, t, scaled(numbers, 2), bytes, colors); });
    in_its_own_frame([&] { ease(detailed, t, list); });
    in_its_own_frame([&] {
      ease(varied, t, blended(halves, floats), tinted(blended(half_colors, halves), colors),
           lerped(bytes, bytes, half_colors));
    });
    in_its_own_frame([&] { ease(between(InOut{bezier}, Out{looping}, halves), t, halves, 1, halves); });
    in_its_own_frame([&] { ease(between(looping, bezier, floats), t, colors, half_colors, colors); });
    in_its_own_frame(
        [&] { sample(between(gradient, gradient, floats), t, bytes, tinted(half_colors).premultiplied()); });
    in_its_own_frame([&] { lerp_angle(halves, floats, t, halves); });
  }

  void run() {
    for (const Times& t : times) run_at(t);
    in_its_own_frame([&] { follow_all(numbers, velocities, moving(floats, halves), springs(floats, 1), 0.1); });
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
