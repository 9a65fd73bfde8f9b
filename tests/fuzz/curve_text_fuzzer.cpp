// Any bytes give a clean error, or a curve that can be evaluated and survives the round trip. Misuse aborts.
#include <lissom/curve/text.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>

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

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

/// Changed bytes seldom make valid text, so half of the mutations swap a number for one at the edge of some range.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  constexpr const char* edges[] = {"0",          "-0",   "1",     "-1",     "0.5",   "0.999", "0.99999999",
                                   "1.00000001", "100",  "1024",  "1e6",    "1e-6",  "1e30",  "-1e30",
                                   "1e-30",      "4e37", "1e-45", "5e-324", "1e308", "inf"};
  std::minstd_rand random(seed);
  std::string text{data, data + size};
  const std::size_t start = text.find_first_of("-0123456789", random() % (size + 1));
  if (start == std::string::npos || random() % 2 == 0) return LLVMFuzzerMutate(data, size, capacity);
  const std::size_t end = text.find_first_not_of("-0123456789.e", start);
  text.replace(start, end - start, edges[random() % std::size(edges)]);
  return text.copy(reinterpret_cast<char*>(data), capacity);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text{reinterpret_cast<const char*>(data), size};
  const Result<AnyCurve> curve = parse_curve(text);
  if (!curve) {
    check_error(curve.error(), text);
    return 0;
  }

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
