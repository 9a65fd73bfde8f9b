#pragma once

namespace lissom::detail {

/// Refers to any function of a double. All fits that the library makes go through this one type, so that a program
/// holds one copy of the Fitter.
class FunctionRef {
public:
  template <class F> explicit FunctionRef(const F* function) : call_(call<F>), function_(function) {}

  double operator()(double t) const { return call_(function_, t); }

private:
  template <class F> static double call(const void* function, double t) {
    return (*static_cast<const F*>(function))(t);
  }

  double (*call_)(const void* function, double t);
  const void* function_;
};

} // namespace lissom::detail
