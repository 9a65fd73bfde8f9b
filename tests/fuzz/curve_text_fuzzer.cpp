// Any bytes give a clean error, or a curve that can be evaluated and survives the round trip. Misuse aborts.
#include <lissom/curve/text.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace lissom;

void check(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

void check_error(const Error& error, std::string_view text) {
  const std::string_view message = error.message();
  check(error.position() <= text.size() && message.starts_with("position "), "an error has a position in the text");
  for (const char c : message) check(c >= ' ' && c <= '~', "a message is printable");
}

template <class T> void check_values(const AnyCurve& curve, const AnyCurve& again) {
  for (const double input : {-math::infinity, -7.3, 0.0, 1e-40, 0x1p-24, 0.3, 0.5, 1 - 0x1p-24, 1.0, 41.7, 1e35}) {
    const auto t = static_cast<T>(input);
    check(!std::isnan(curve(t)), "a curve never gives NaN");
    check(math::bits_of(curve(t)) == math::bits_of(again(t)), "the round trip keeps every bit");
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text{reinterpret_cast<const char*>(data), size};
  const Result<AnyCurve> curve = parse_curve(text);
  if (!curve) return check_error(curve.error(), text), 0;

  const std::string written = to_string(*curve);
  const Result<AnyCurve> again = parse_curve(written);
  check(again && *again == *curve && to_string(*again) == written, "the round trip gives an equal curve");
  check_values<float>(*curve, *again);
  check_values<double>(*curve, *again);
  check(!to_cpp(*curve).empty(), "every curve has a C++ expression");
  if (text.starts_with("/*export*/")) { // Too slow for every input.
    const Result<std::string> css = to_css(*curve, 0.05);
    check(!css || parse_curve(*css), "exported CSS parses");
  }
  return 0;
}
