// Floating-point traps, as engines turn them on to debug. The batch tests run once more with LISSOM_TEST_TRAPS set.
#pragma once

#include <cfenv>
#include <cstdlib>

namespace lissom::test {

inline bool wants_traps() { return std::getenv("LISSOM_TEST_TRAPS") != nullptr; } // NOLINT(concurrency-mt-unsafe)

/// Turns the traps on or off until the end of the scope, where the C library can.
class Traps {
public:
  explicit Traps([[maybe_unused]] bool on) {
    std::fegetenv(&before_);
#ifdef __GLIBC__
    constexpr int faults = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    std::feclearexcept(FE_ALL_EXCEPT);
    if (on)
      feenableexcept(faults);
    else
      fedisableexcept(faults);
#endif
  }
  Traps(const Traps&) = delete;
  Traps& operator=(const Traps&) = delete;
  ~Traps() { std::fesetenv(&before_); }

private:
  std::fenv_t before_{};
};

} // namespace lissom::test
